/** Reads text and PDF files, cuts them into passages, and describes those by their words. */
@NullMarked
package akin.extractor.text;

import org.jspecify.annotations.NullMarked;
