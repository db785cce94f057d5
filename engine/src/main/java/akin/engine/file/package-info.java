/**
 * The container that every file uses: named sections, with a magic number, a version and a
 * checksum.
 */
@NullMarked
package akin.engine.file;

import org.jspecify.annotations.NullMarked;
