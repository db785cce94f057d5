package akin.cli;

import static akin.cli.Run.assertRefused;
import static akin.cli.Run.ok;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class CommandLineTest extends CommandLineServer {
  @Test
  void vectorsFromImportToDrop() throws IOException {
    Path rows = Npy.write(folder.resolve("rows.npy"), 2, 0, 0, 3, 4, -6, 8);
    assertThat(ok(akin("import", rows))).startsWith("Stored 3 rows");

    assertThat(ok(akin("search", "--vector", "-6,8", "--radius", 1, "--json")))
        .isEqualTo("{\"hits\":[{\"id\":\"2\",\"distance\":0.0}],\"exact\":true}\n");
    assertThat(ok(akin("search", "--vector", "[0 0]", "--radius", 5, "--plan", "tree")))
        .isEqualTo("   1      0.00000  0\n   2      5.00000  1\n");
    assertThat(answers("--id", 0, "--id", 2, "-k", 1))
        .map(CommandLineServer::found)
        .containsExactly(List.of("1=5.0"), List.of("1=9.848857801796104"));
    assertThat(ok(akin("search", "--queries", rows, "--json"))).hasLineCount(3);
    assertThat(ok(akin("search", "--vector", "1,1", "--radius", 0, "--json")))
        .isEqualTo("{\"hits\":[],\"exact\":true}\n");
    assertThat(ok(akin("get", 1))).contains("\"values\":[3.0,4.0]");
    assertThat(collections()).containsPattern(name + " +3 items +vector \\(2 dimensions, l2\\)");

    assertThat(ok(akin("import", rows))).contains("replacing 3 items");
    assertThat(ok(akin("import", rows, "--id-prefix", "b"))).doesNotContain("replacing");
    assertThat(ok(akin("delete", 1, "b1", "z"))).contains("Deleted 2 items", "1 id matched none");
    assertThat(ok(akin("list")).lines()).containsExactly("0", "2", "b0", "b2");
    ok(akin("drop"));
    assertRefused(akin("list"), "there is no collection");
  }

  @Test
  void approximateAnswersSayWhatIsProven() throws IOException {
    Path rows = Npy.write(folder.resolve("rows.npy"), 2, 0, 0, 3, 4, -6, 8);
    ok(akin("import", rows));

    assertThat(ok(akin("search", "--id", 2, "-k", 1, "--epsilon", 0)))
        .isEqualTo(
            """
               1      9.84886  1
            Approximate: every hit is proven; no other item is nearer than 9.84885.
            """);
    assertThat(ok(akin("search", "--vector", "0,0", "-k", 1, "--recall", 1, "--json")))
        .endsWith("],\"exact\":false,\"unseenBound\":0.0,\"provenCount\":1}\n");
    assertThat(ok(akin("search", "--vector", "0,0", "--epsilon", 1, "--json")))
        .endsWith("],\"exact\":false,\"unseenBound\":null,\"provenCount\":3}\n");
    assertRefused(akin("search", "--id", 0, "--epsilon", 1, "--recall", 0.9), "not both");
    assertRefused(akin("search", "--id", 0, "--epsilon", -1), "epsilon is -1");
    assertRefused(akin("search", "--id", 0, "--plan", "lsh"), "has no LSH index");
    assertRefused(akin("import", rows, "--lsh"), "created without an LSH index");
  }

  @Test
  void lshFromImportToSearch() throws Exception {
    double[] values = new SplittableRandom(1).doubles(2 * 3000).toArray();
    ok(akin("import", Npy.write(folder.resolve("rows.npy"), 2, values), "--lsh"));
    api.awaitSettled(name);

    assertThat(ok(akin("search", "--id", 0, "--plan", "lsh")))
        .hasLineCount(11)
        .endsWith("Approximate: no hit is proven; no other item is nearer than 0.00000.\n");
    assertThat(collections()).containsPattern(name + ".*\\(2 dimensions, l2, lsh\\)");
  }

  @Test
  void badRowsAreNamedAndTheRestImported() throws IOException {
    Path rows = Npy.write(folder.resolve("rows.npy"), 2, 1, 0, 0, 0, 1e39, 1, Double.NaN, 1, 0, 1);
    assertRefused(
        akin("import", rows, "--distance", "cosine"),
        "row 1: the vector is all zeros",
        "row 2",
        "row 3");
    assertThat(ok(akin("list")).lines()).containsExactly("0", "4");

    assertRefused(akin("import", rows, "--distance", "l2"), "uses the distance cosine");
    assertRefused(
        akin("import", Npy.write(folder.resolve("wide.npy"), 3, 1, 2, 3)),
        "has 3 dimensions",
        "stores 2");
    assertRefused(akin("import", folder.resolve("absent.npy")), "does not exist");
    double[] lateMistake =
        DoubleStream.concat(DoubleStream.generate(() -> 1).limit(4000), DoubleStream.of(0, 0))
            .toArray();
    assertRefused(
        akin("search", "--queries", Npy.write(folder.resolve("queries.npy"), 2, lateMistake)),
        "row 2000: the vector is all zeros");
    assertRefused(akin("search", "--vector", "1,x"), "\"x\" where a number should be");
    assertRefused(akin("search", "--vector", "1,1", "--id", 0), "exactly one");
  }

  @Test
  void idsStayText() throws Exception {
    load(List.of(Client.item("9007199254740993", 1), Client.item("a\"\n\033[2J", 2)));
    JsonArray hits =
        JsonParser.parseString(ok(akin("search", "--vector", 0, "--json")))
            .getAsJsonObject()
            .getAsJsonArray("hits");
    assertThat(hits)
        .extracting(hit -> hit.getAsJsonObject().get("id").toString())
        .containsExactly("\"9007199254740993\"", "\"a\\\"\\n\\u001b[2J\"");
    assertThat(ok(akin("list")).lines()).containsExactly("9007199254740993", "a\"\\x0a\\x1b[2J");
  }

  @Test
  void createReadsASchemaAsEditorsSaveIt() throws IOException {
    Path schema = folder.resolve("schema.json");
    assertRefused(
        akin(
            "create",
            "--schema",
            Files.writeString(schema, "{\"features\": [{\"dimensions\": 2}]}")),
        "dimensions");
    Files.writeString(
        schema,
        "\ufeff{\"features\": [\r\n{\"dimension\": 2, \"distance\": \"Quadratic\", \"matrix\": [4, 0, 0, 1]}]}\r\n");
    ok(akin("create", "--schema", schema));
    ok(akin("import", Npy.write(folder.resolve("rows.npy"), 2, 2, 3)));
    assertThat(ok(akin("search", "--vector", "0,0", "--json"))).contains("\"distance\":5.0");
  }

  @Test
  void theDemoNeedsNoFiles() {
    assertThat(ok(Run.of("demo")))
        .contains("Nearest to forest-01.png:")
        .containsPattern("10 .* forest-");
  }

  @Test
  void servingBeyondLoopbackNeedsAMesh() {
    assertRefused(Run.of("extractor", "--host", "0.0.0.0", "--port", 0), "--mesh");
  }

  @Test
  void theMetricsPortIsNotTakenForARouter() {
    assertRefused(
        Run.of("list", "--server", addresses.http()),
        addresses.http() + " does not answer as a gRPC port");
  }

  @Test
  void aPortInUseIsNamed() {
    assertRefused(
        Run.of("extractor", "--port", addresses.grpc().getPort(), "--http-port", 0),
        "cannot listen on " + addresses.grpc());
  }
}
