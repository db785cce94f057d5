/** A test kit for the authors of distances. */
@NullMarked
package akin.engine.kit;

import org.jspecify.annotations.NullMarked;
