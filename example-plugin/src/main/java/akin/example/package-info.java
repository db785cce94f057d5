/** A worked plug-in. Put its jar in {@code AKIN_PLUGINS}, and name the distance "frechet". */
@NullMarked
package akin.example;

import org.jspecify.annotations.NullMarked;
