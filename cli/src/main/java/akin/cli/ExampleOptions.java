package akin.cli;

import static akin.v1.FeatureKind.FEATURE_KIND_VECTOR;

import akin.cli.files.FileOptions;
import akin.cli.files.MediaFiles;
import akin.cli.files.Numbers;
import akin.cli.files.Parts;
import akin.cli.output.Answers.Caption;
import akin.v1.Example;
import akin.v1.FeatureKind;
import akin.v1.FeatureSchema;
import akin.v1.Query;
import com.google.common.base.CharMatcher;
import com.google.common.primitives.Booleans;
import com.google.protobuf.ByteString;
import io.grpc.StatusException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that say where to search, and for what. */
final class ExampleOptions {
  @Parameters(index = "0", paramLabel = "NAME", description = "The collection.")
  String collection;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "FILE",
      description = "A media file as the example.")
  @Nullable Path media;

  @Option(
      names = "--id",
      paramLabel = "ID",
      description = "A stored item as the example, itself left out. Repeat it for more queries.")
  List<String> ids = new ArrayList<>();

  @Option(names = "--vector", paramLabel = "1,2,3", description = "A vector or a series.")
  @Nullable String vector;

  @Option(names = "--bits", paramLabel = "0110", description = "Bits.")
  @Nullable String bits;

  @Option(
      names = "--text",
      paramLabel = "T",
      description = "A string, or words that describe media.")
  @Nullable String text;

  @Option(names = "--geometry", paramLabel = "WKT", description = "A geometry, in WKT or GeoJSON.")
  @Nullable String geometry;

  @Option(
      names = "--good",
      paramLabel = "ID",
      description = "A stored item to move the query towards. May be repeated.")
  List<String> good = new ArrayList<>();

  @Option(
      names = "--bad",
      paramLabel = "ID",
      description = "With --good: a stored item to move the query away from. May be repeated.")
  List<String> bad = new ArrayList<>();

  @Option(
      names = "--queries",
      paramLabel = "FILE",
      description = "A file with a query in each row, in any format that import reads.")
  @Nullable Path queries;

  @Mixin CueOptions cues = new CueOptions();
  @Mixin FileOptions reading = new FileOptions();

  void check(Usage usage) {
    usage.check(bad.isEmpty() || !good.isEmpty(), "--bad needs at least one --good");
    usage.check(
        Booleans.countTrue(
                    media != null,
                    !ids.isEmpty(),
                    vector != null,
                    bits != null,
                    text != null,
                    geometry != null,
                    !good.isEmpty(),
                    queries != null)
                + cues.count()
            == 1,
        "Give exactly one of FILE, --id, --vector, --bits, --text, --geometry, --good, --queries, --color, --painting, --sketch, --shape and --arrangement");
    usage.check(cues.region == null || media != null, "--region needs a FILE");
    usage.check(
        queries != null || !reading.anyGiven(), "The options for reading a file need --queries");
  }

  /** Returns the queries of every option but {@code --queries}. */
  List<Question> questions(Subject subject) throws IOException, StatusException {
    Query template = subject.template();
    if (!ids.isEmpty()) {
      return ids.stream()
          .map(
              id ->
                  new Question(
                      template.toBuilder().setItemId(id).build(),
                      new Caption(ids.size() > 1 ? id : ""),
                      ""))
          .toList();
    }
    Query.Builder query = template.toBuilder();
    if (cues.count() > 0 || cues.region != null) {
      Path file = media != null ? media : cues.file();
      return List.of(
          new Question(
              query.setCue(cues.cue(media)).build(),
              new Caption(""),
              file == null ? "" : file + ": "));
    }
    if (media != null) {
      query.setMedia(MediaFiles.read(media));
      return List.of(new Question(query.build(), new Caption(""), media + ": "));
    }
    if (vector != null) {
      query.setVector(Parts.of(FEATURE_KIND_VECTOR, Numbers.list(vector, "--vector")).getVector());
    } else if (bits != null) {
      query.setBits(parseBits(bits, subject.feature()));
    } else if (text != null && subject.readsWords()) {
      query.getCueBuilder().setWords(text);
    } else if (text != null) {
      query.setText(text);
    } else if (geometry != null) {
      query.setGeometry(geometry);
    } else {
      good.forEach(id -> query.getFeedbackBuilder().addGood(Example.newBuilder().setItemId(id)));
      bad.forEach(id -> query.getFeedbackBuilder().addBad(Example.newBuilder().setItemId(id)));
    }
    return List.of(new Question(query.build()));
  }

  private static ByteString parseBits(String written, FeatureSchema feature) {
    String digits = CharMatcher.anyOf("[], _").removeFrom(written);
    // The server names a feature of another kind.
    boolean known = feature.getKind() == FeatureKind.FEATURE_KIND_BITS;
    try {
      return Parts.bits(digits, known ? feature.getDimension() : digits.length()).getBits();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("--bits: " + e.getMessage(), e);
    }
  }
}
