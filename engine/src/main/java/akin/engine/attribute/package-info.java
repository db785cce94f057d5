/** Items' attributes, conditions on them, and the index that answers conditions for a segment. */
@NullMarked
package akin.engine.attribute;

import org.jspecify.annotations.NullMarked;
