package akin.cli.files;

import java.util.Iterator;

/**
 * What a reader makes of a file.
 *
 * @param dimension 0 unless the values have a fixed length
 * @param count -1 if it is known only at the end
 */
record Rows(Iterator<Row> iterator, int dimension, long count) {
  Rows(Iterator<Row> iterator) {
    this(iterator, 0, -1);
  }
}
