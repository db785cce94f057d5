/** Planar geometries: their stored form, the least distance between them, and an R-tree. */
@NullMarked
package akin.engine.distance.geometry;

import org.jspecify.annotations.NullMarked;
