/** The cursor contract, the cursors that need no index, and their consumers. */
@NullMarked
package akin.engine.search;

import org.jspecify.annotations.NullMarked;
