package akin.engine.value;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/** One value, in the stored form of its {@link Kind}. */
public final class Value {
  private final byte[] bytes;

  private Value(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Takes the array over; the caller must not change it. */
  public static Value wrap(byte[] bytes) {
    return new Value(bytes);
  }

  public static Value of(float... floats) {
    ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * floats.length).order(LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(floats);
    return new Value(bytes.array());
  }

  public static Value of(String text) {
    return new Value(text.getBytes(UTF_8));
  }

  /** Returns the stored form, which the caller must not change. */
  public byte[] bytes() {
    return bytes;
  }

  /** Returns a copy of a vector or series. */
  public float[] floats() {
    float[] floats = new float[bytes.length / Float.BYTES];
    ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).asFloatBuffer().get(floats);
    return floats;
  }

  public String text() {
    return new String(bytes, UTF_8);
  }
}
