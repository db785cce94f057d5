/** What distances compare: single values, and rows of them. */
@NullMarked
package akin.engine.value;

import org.jspecify.annotations.NullMarked;
