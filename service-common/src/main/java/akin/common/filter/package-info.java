/** Filters written in CEL: their checks, and their translation to the engine's conditions. */
@NullMarked
package akin.common.filter;

import org.jspecify.annotations.NullMarked;
