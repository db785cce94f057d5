/** Keeps a collection in step with folders of media. */
@NullMarked
package akin.cli.folder;

import org.jspecify.annotations.NullMarked;
