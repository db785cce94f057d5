package akin.engine.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An item's name, as the user gave it. Ids are ordered by their UTF-8 bytes. */
public final class Id implements Comparable<Id> {
  private final byte[] utf8;

  private Id(byte[] utf8) {
    this.utf8 = utf8;
  }

  public static Id of(String text) {
    return new Id(text.getBytes(UTF_8));
  }

  /** Takes the array over; the caller must not change it. */
  public static Id wrap(byte[] utf8) {
    return new Id(utf8);
  }

  /** Returns the bytes, which the caller must not change. */
  public byte[] utf8() {
    return utf8;
  }

  @Override
  public int compareTo(Id other) {
    return Arrays.compareUnsigned(utf8, other.utf8);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Id id && Arrays.equals(utf8, id.utf8);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(utf8);
  }

  @Override
  public String toString() {
    return new String(utf8, UTF_8);
  }
}
