/** The contenders in Java. {@code bench/jvm.py} drives them and checks their answers. */
@NullMarked
package akin.bench;

import org.jspecify.annotations.NullMarked;
