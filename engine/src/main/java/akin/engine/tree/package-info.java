/** The vantage-point tree (Yianilos, SODA 1993), searched best first. */
@NullMarked
package akin.engine.tree;

import org.jspecify.annotations.NullMarked;
