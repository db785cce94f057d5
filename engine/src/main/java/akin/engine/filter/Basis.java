package akin.engine.filter;

import static akin.engine.kernel.Layouts.LONG;

import akin.engine.distance.Embeddable;
import akin.engine.file.SectionWriter;
import akin.engine.file.Sections;
import akin.engine.kernel.ExactKernel;
import akin.engine.sketch.Klt;
import akin.engine.sketch.Sample;
import akin.engine.value.Values;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;

/** All that is fitted to a feature's data, and that segments can share. It lives on the heap. */
record Basis(UUID id, int sampleSize, Rotation rotation, Codebook codebook) {
  private static final int CODEBOOK_SAMPLE = 2048;
  private static final int DRIFT_SAMPLE = 256;

  static Basis fit(Values vectors, Embeddable distance) {
    Sample sample = Sample.of(vectors, Klt.sampleSize(vectors.dimension()));
    Rotation rotation = Rotation.fit(sample, distance);
    List<Projection> rows = Sample.of(vectors, CODEBOOK_SAMPLE).map(rotation::ofRow);
    return new Basis(
        UUID.randomUUID(), sample.size(), rotation, Codebook.fit(rows, rotation.width));
  }

  /** Tells whether a basis fitted to these vectors would be little better than this one. */
  boolean suits(Values vectors) {
    if (Math.min(vectors.rows(), Klt.sampleSize(vectors.dimension())) >= 2 * sampleSize) {
      return false;
    }
    if (vectors.rows() < DRIFT_SAMPLE) {
      return true;
    }
    double all = Double.MIN_NORMAL;
    double leading = 0;
    for (Projection row : Sample.of(vectors, DRIFT_SAMPLE).map(rotation::ofRow)) {
      all += row.length() * row.length();
      leading += ExactKernel.squaredNorm(Arrays.copyOf(row.coordinates(), codebook.leadingWidth));
    }
    return leading / all > codebook.variance(codebook.leadingWidth) - 0.1
        && all > 0.25 * DRIFT_SAMPLE
        && all < 4 * DRIFT_SAMPLE;
  }

  void write(SectionWriter out, String prefix) throws IOException {
    out.putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
    out.putLong(sampleSize).endSection(prefix + "basis");
    rotation.write(out, prefix + "basis.");
    codebook.write(out, prefix + "basis.");
  }

  static Basis read(Sections sections, String prefix, Embeddable distance) {
    long[] values = sections.get(prefix + "basis").toArray(LONG);
    return new Basis(
        new UUID(values[0], values[1]),
        (int) values[2],
        Rotation.read(sections, prefix + "basis.", distance),
        Codebook.read(sections, prefix + "basis."));
  }
}
