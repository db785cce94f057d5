package akin.cli;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes NumPy files. */
public final class Npy {
  private Npy() {}

  public static Path write(Path file, String descr, boolean fortran, String shape, byte[] data)
      throws IOException {
    String header =
        "{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n"
            .formatted(descr, fortran ? "True" : "False", shape);
    return Files.write(
        file,
        Bytes.concat(
            ("\u0093NUMPY\u0001\0" + (char) header.length() + "\0" + header).getBytes(ISO_8859_1),
            data));
  }

  /** Writes float64 rows. */
  public static Path write(Path file, int columns, double... values) throws IOException {
    ByteBuffer data = ByteBuffer.allocate(8 * values.length).order(LITTLE_ENDIAN);
    data.asDoubleBuffer().put(values);
    return write(file, "<f8", false, values.length / columns + ", " + columns, data.array());
  }
}
