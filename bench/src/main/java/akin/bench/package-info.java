/** Akin's side of the benchmarks. {@code bench/run.py} starts these and checks their answers. */
@NullMarked
package akin.bench;

import org.jspecify.annotations.NullMarked;
