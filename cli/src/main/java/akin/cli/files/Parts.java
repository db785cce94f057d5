package akin.cli.files;

import static com.google.common.base.Preconditions.checkArgument;

import akin.common.Errors;
import akin.v1.FeatureKind;
import akin.v1.FeatureValue;
import akin.v1.Item;
import akin.v1.Vector;
import com.google.common.base.CharMatcher;
import com.google.protobuf.ByteString;
import java.util.Arrays;

/** Makes the values of features from numbers and text. */
public final class Parts {
  private static final CharMatcher BINARY = CharMatcher.anyOf("01");

  private Parts() {}

  static Item.Builder item(FeatureValue value) {
    return Item.newBuilder().addFeatures(value);
  }

  /** Returns a vector, a series without the NaNs that pad it, or one bit for each number. */
  public static FeatureValue of(FeatureKind kind, double[] numbers) {
    return switch (kind) {
      case FEATURE_KIND_BITS -> bits(numbers);
      case FEATURE_KIND_SERIES -> floats(withoutPadding(numbers));
      default -> floats(numbers);
    };
  }

  /** Returns a string, or a geometry in WKT or GeoJSON. */
  public static FeatureValue of(FeatureKind kind, String text) {
    return kind == FeatureKind.FEATURE_KIND_GEOMETRY
        ? FeatureValue.newBuilder().setGeometry(text).build()
        : FeatureValue.newBuilder().setText(text).build();
  }

  /** Returns bits written as "0110". The server sees whole bytes, so it cannot count them. */
  public static FeatureValue bits(String digits, int dimension) {
    checkArgument(isBinary(digits), "%s is not a run of 0s and 1s", Errors.quote(digits));
    checkArgument(
        digits.length() == dimension,
        "it has %s bits, where %s are needed",
        digits.length(),
        dimension);
    return bits(digits.chars().mapToDouble(digit -> digit - '0').toArray());
  }

  private static FeatureValue bits(double[] numbers) {
    byte[] bytes = new byte[Math.ceilDiv(numbers.length, Byte.SIZE)];
    for (int i = 0; i < numbers.length; i++) {
      if (numbers[i] == 1) {
        bytes[i / Byte.SIZE] |= (byte) (0x80 >> (i % Byte.SIZE));
      } else if (numbers[i] != 0) {
        throw new IllegalArgumentException(
            "it has %s where a bit should be; write 0s and 1s, or pack them into a .npy file of uint8"
                .formatted(numbers[i]));
      }
    }
    return packed(bytes);
  }

  static FeatureValue packed(byte[] bytes) {
    return FeatureValue.newBuilder().setBits(ByteString.copyFrom(bytes)).build();
  }

  static boolean isBinary(String text) {
    return !text.isEmpty() && BINARY.matchesAllOf(text);
  }

  private static FeatureValue floats(double[] numbers) {
    Vector.Builder vector = Vector.newBuilder();
    for (double number : numbers) {
      vector.addValues((float) number);
    }
    return FeatureValue.newBuilder().setVector(vector).build();
  }

  private static double[] withoutPadding(double[] series) {
    int length = series.length;
    while (length > 0 && Double.isNaN(series[length - 1])) {
      length--;
    }
    return Arrays.copyOf(series, length);
  }
}
