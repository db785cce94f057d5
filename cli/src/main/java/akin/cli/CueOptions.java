package akin.cli;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import akin.cli.files.MediaFiles;
import akin.cli.files.Numbers;
import akin.v1.Box;
import akin.v1.Cue;
import com.google.common.primitives.Booleans;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that describe the media to find. */
final class CueOptions {
  @Option(
      names = {"--color", "--colour"},
      paramLabel = "C",
      description = "Colours with shares, such as \"60%% teal, 20%% orange\".")
  @Nullable String colors;

  @Option(
      names = "--painting",
      paramLabel = "FILE",
      description = "A picture of colours in their places. Blank means anything.")
  @Nullable Path painting;

  @Option(names = "--sketch", paramLabel = "FILE", description = "A line drawing.")
  @Nullable Path sketch;

  @Option(names = "--shape", paramLabel = "FILE", description = "A picture of one shape.")
  @Nullable Path shape;

  @Option(
      names = "--arrangement",
      paramLabel = "TEXT",
      description = "Coloured regions, such as \"red above blue\".")
  @Nullable String arrangement;

  @Option(
      names = "--region",
      paramLabel = "X,Y[,W,H]",
      description = "With FILE: only its region at this point or box, in fractions of its size.")
  @Nullable String region;

  /** Returns how many examples are given. A region is part of another. */
  int count() {
    return Booleans.countTrue(
        colors != null, painting != null, sketch != null, shape != null, arrangement != null);
  }

  /** Returns the file that the cue comes from, if any. */
  @Nullable Path file() {
    return painting != null ? painting : sketch != null ? sketch : shape;
  }

  /** Returns the one cue that is given. */
  Cue cue(@Nullable Path example) throws IOException {
    Cue.Builder cue = Cue.newBuilder();
    if (colors != null) {
      cue.setColors(colors);
    } else if (painting != null) {
      cue.setPainting(MediaFiles.read(painting));
    } else if (sketch != null) {
      cue.setSketch(MediaFiles.read(sketch));
    } else if (shape != null) {
      cue.setShape(MediaFiles.read(shape));
    } else if (arrangement != null) {
      cue.setArrangement(arrangement);
    } else {
      cue.getRegionBuilder()
          .setBox(box(requireNonNull(region)))
          .setMedia(MediaFiles.read(requireNonNull(example)));
    }
    return cue.build();
  }

  private static Box box(String written) {
    double[] numbers = Numbers.list(written, "--region");
    checkArgument(
        numbers.length == 2 || numbers.length == 4,
        "--region takes X,Y or X,Y,WIDTH,HEIGHT, as in 0.5,0.25");
    double[] sides = Arrays.copyOf(numbers, 4);
    return Box.newBuilder()
        .setX((float) sides[0])
        .setY((float) sides[1])
        .setWidth((float) sides[2])
        .setHeight((float) sides[3])
        .build();
  }
}
