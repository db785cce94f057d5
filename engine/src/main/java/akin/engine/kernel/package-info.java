/** The inner loops, on the Vector API. Each gives the same result at 128, 256 and 512 bits. */
@NullMarked
package akin.engine.kernel;

import org.jspecify.annotations.NullMarked;
