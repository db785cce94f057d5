package akin.cli.files;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.google.common.primitives.UnsignedLong;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The type of the numbers in a NumPy file, as its {@code descr} gives it: {@code <f4}, say. */
record NpyType(int bytes, boolean isByte, Reader reader) {
  private static final Pattern DESCR = Pattern.compile("([<>|=]?)([a-z])([1248])");

  /** Reads one number. */
  interface Reader {
    double read(MemorySegment data, long offset);
  }

  /** Returns nothing for text, objects, records, dates and complex numbers. */
  static Optional<NpyType> parse(String descr) {
    Matcher match = DESCR.matcher(descr);
    if (!match.matches()) {
      return Optional.empty();
    }
    ByteOrder order = match.group(1).equals(">") ? BIG_ENDIAN : LITTLE_ENDIAN;
    ValueLayout.OfShort shorts = ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(order);
    ValueLayout.OfInt ints = ValueLayout.JAVA_INT_UNALIGNED.withOrder(order);
    ValueLayout.OfLong longs = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(order);
    Reader reader =
        switch (match.group(2) + match.group(3)) {
          case "f2" -> (data, at) -> Float.float16ToFloat(data.get(shorts, at));
          case "f4" -> (data, at) -> Float.intBitsToFloat(data.get(ints, at));
          case "f8" -> (data, at) -> Double.longBitsToDouble(data.get(longs, at));
          case "i1" -> (data, at) -> data.get(ValueLayout.JAVA_BYTE, at);
          case "i2" -> (data, at) -> data.get(shorts, at);
          case "i4" -> (data, at) -> data.get(ints, at);
          case "i8" -> (data, at) -> (double) data.get(longs, at);
          case "u1", "b1" -> (data, at) -> Byte.toUnsignedInt(data.get(ValueLayout.JAVA_BYTE, at));
          case "u2" -> (data, at) -> Short.toUnsignedInt(data.get(shorts, at));
          case "u4" -> (data, at) -> (double) Integer.toUnsignedLong(data.get(ints, at));
          case "u8" -> (data, at) -> UnsignedLong.fromLongBits(data.get(longs, at)).doubleValue();
          default -> null;
        };
    return Optional.ofNullable(reader)
        .map(known -> new NpyType(Integer.parseInt(match.group(3)), descr.endsWith("u1"), known));
  }
}
