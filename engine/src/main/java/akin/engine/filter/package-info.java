/** The filter index: a VA-file over KLT coordinates, with a stored error for each row. */
@NullMarked
package akin.engine.filter;

import org.jspecify.annotations.NullMarked;
