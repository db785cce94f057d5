package akin.cli.files;

import akin.v1.Item;
import java.io.IOException;

/**
 * One record of a file. It is parsed on demand, so that a bad one need not end the file.
 *
 * @param number from 0; the id, unless the file gives one
 * @param place where people find it, such as "line 7"
 */
public record Row(long number, String place, Content content) {
  /** Parses a row. */
  public interface Content {
    /**
     * Returns the row as an item.
     *
     * @throws IllegalArgumentException saying what is wrong with it
     */
    Item read() throws IOException;
  }
}
