package akin.cli;

import static akin.cli.Run.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The 1-NN error rates that the UCR archive publishes (Dau et al., 2018). */
class UcrArchiveTest extends CommandLineServer {
  private static final Path ARCHIVE = Path.of(System.getProperty("akin.data"), "timeseries-ucr");

  @ParameterizedTest
  @CsvSource({
    "CBF, l2, 0.1478",
    "CBF, dtw:11, 0.0044",
    "CBF, dtw, 0.0033",
    "ECG200, l2, 0.1200",
    "ECG200, dtw:0, 0.1200",
    "ECG200, dtw, 0.2300",
    "GunPoint, l2, 0.0867",
    "GunPoint, dtw:0, 0.0867",
    "GunPoint, dtw, 0.0933",
    "ItalyPowerDemand, l2, 0.0447",
    "ItalyPowerDemand, dtw:0, 0.0447",
    "ItalyPowerDemand, dtw, 0.0496",
    "Trace, l2, 0.2400",
    "Trace, dtw:3, 0.0100",
    "Trace, dtw, 0.0000"
  })
  void theErrorRateIsThePublishedOne(String set, String distance, double published)
      throws IOException {
    Path train = ARCHIVE.resolve(set, set + "_TRAIN.tsv");
    Path test = ARCHIVE.resolve(set, set + "_TEST.tsv");
    assumeTrue(Files.exists(train), "the UCR set " + set + " is not in " + ARCHIVE);
    ok(akin("import", train, "--distance", distance, "--label-column", 1));

    List<JsonObject> answers = answers("--queries", test, "--label-column", 1, "-k", 1);

    List<String> known = labels(train);
    List<String> truth = labels(test);
    assertThat(answers).hasSameSizeAs(truth);
    long wrong =
        IntStream.range(0, truth.size())
            .filter(
                i ->
                    !known
                        .get(hits(answers.get(i)).getFirst().get("id").getAsInt())
                        .equals(truth.get(i)))
            .count();
    assertThat((double) wrong / truth.size()).isCloseTo(published, within(0.00005));
  }

  private static List<String> labels(Path file) throws IOException {
    return Files.readAllLines(file).stream()
        .map(row -> row.substring(0, row.indexOf('\t')))
        .toList();
  }
}
