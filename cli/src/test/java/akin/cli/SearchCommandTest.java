package akin.cli;

import static akin.cli.Run.assertRefused;
import static akin.cli.Run.ok;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each kind of query, in a table and as JSON. */
class SearchCommandTest extends CommandLineServer {
  /**
   * Imports items "0" to "19", each at its number on a line, with the label of that number mod 3.
   */
  private void importLine() throws IOException {
    String rows =
        IntStream.range(0, 20).mapToObj(i -> i % 3 + "," + i + "\n").collect(Collectors.joining());
    ok(akin("import", file("line.csv", rows), "--label-column", 1));
  }

  /** Imports A, B and C, of which C is nearest to the origin in the sum, and in neither feature. */
  private void importTwoFeatures() throws IOException {
    String schema = "{'features': [{'name': 'a', 'dimension': 1}, {'name': 'b', 'dimension': 1}]}";
    ok(akin("create", "--schema", json("schema.json", schema)));
    ok(akin("import", json("items.jsonl", item("A", 0, 10) + item("B", 10, 0) + item("C", 4, 4))));
  }

  private static String item(String id, int a, int b) {
    return """
    {'id':'%s','features':[{'name':'a','vector':{'values':[%d]}},\
    {'name':'b','locator':{'seconds':1.5},'vector':{'values':[%d]}}]}
    """
        .formatted(id, a, b);
  }

  @Test
  void aWeightedSumShowsItsShares() throws IOException {
    importTwoFeatures();
    Path origin = json("origin.jsonl", item("origin", 0, 0));

    assertThat(search("--queries", origin)).containsExactly("C=8.0", "A=10.0", "B=10.0");
    assertThat(search("--queries", origin, "--weights", "a=1,b=0.25", "-k", 1))
        .containsExactly("A=2.5");
    assertThat(hits(answers("--queries", origin, "--weights", "a=2,b=1").getFirst()).get(1))
        .hasToString(
            """
            {'id':'C','distance':12.0,'locator':{'seconds':1.5},\
            'shares':[{'feature':'a','distance':4.0,'weight':2.0,'share':8.0},\
            {'feature':'b','distance':4.0,'weight':1.0,'share':4.0,'locator':{'seconds':1.5}}]}\
            """
                .replace('\'', '"'));
    assertThat(ok(akin("search", "--id", "A", "--weights", "a=2", "--weights", "b=1", "-k", 1)))
        .isEqualTo(
            """
               1      14.0000  C  at 1.500 s
                      8.00000    from a: distance 4.00000, weight 2.00000
                      6.00000    from b: distance 6.00000, weight 1.00000  at 1.500 s
            """);
    assertThat(
            search(
                "--id", "A", "--weights", "a=1,b=1", "--feature", "b", "--coordinate-weights", 4))
        .containsExactly("C=16.0", "B=30.0");
    assertRefused(akin("search", "--id", "A", "--weights", "a=1,b=-2"), "weight", "-2");
    assertRefused(akin("search", "--id", "A", "--weights", "a:1"), "color=1,shape=2.5");
    assertRefused(akin("search", "--id", "A", "--weights", "a=1", "--feature", "a"), "not both");
    assertRefused(
        akin("search", "--id", "A", "--weights", "a=1,b=1", "--coordinate-weights", 4),
        "--feature");
  }

  @Test
  void oneOfSeveralFeaturesAndSeveralParts() throws IOException {
    importTwoFeatures();
    Path plain = file("plain.csv", "1\n");
    assertRefused(akin("search", "--queries", plain), "--feature");
    assertRefused(akin("search", "--queries", plain, "--feature", "c"), "it has a, b");
    assertThat(ok(akin("search", "--queries", plain, "--feature", "b", "-k", 1)))
        .isEqualTo("   1      1.00000  B  at 1.500 s\n");

    Path queries =
        json(
            "queries.jsonl",
            """
            {'features':[{'name':'a','vector':{'values':[3]}},{'name':'a','vector':{'values':[7]}}]}
            {'id':'B'}
            """);
    assertThat(answers("--queries", queries, "--feature", "a", "-k", 1))
        .map(CommandLineServer::found)
        .containsExactly(List.of("C=2.0"), List.of("C=6.0"));
  }

  @Test
  void weightsOrAMatrixForOneQuery() throws IOException {
    Path rows = file("rows.csv", "3,0\n0,2\n");
    ok(akin("import", rows));
    assertThat(search("--vector", "0,0", "--coordinate-weights", "1,4"))
        .containsExactly("0=3.0", "1=4.0");
    assertThat(search("--vector", "0,0", "--matrix", file("a.csv", "1,1\n1,9\n")))
        .containsExactly("0=3.0", "1=6.0");

    Path indefinite = file("indefinite.csv", "1,2\n2,1\n");
    assertRefused(akin("search", "--id", 0, "--matrix", indefinite), "positive semi-definite");
    assertRefused(akin("search", "--id", 0, "--coordinate-weights", "1,-1"), "weight", "negative");
    assertRefused(akin("search", "--id", 0, "--matrix", file("b.csv", "1,2\n")), "must be square");
    ok(akin("drop"));
    assertRefused(
        akin("import", rows, "--distance", "quadratic", "--matrix", indefinite),
        "positive semi-definite");
  }

  @Test
  void filtersGroupsAndCounts() throws IOException {
    importLine();
    assertThat(search("--vector", 0, "--where", "label == 2", "-k", 2))
        .containsExactly("2=2.0", "5=5.0");
    assertThat(ok(akin("search", "--vector", 19, "--group-by", "label")).lines())
        .containsExactly(
            "   1      0.00000  19  in group 1",
            "   2      1.00000  18  in group 0",
            "   3      2.00000  17  in group 2");
    assertThat(hits(answers("--vector", 19, "--group-by", "label").getFirst()))
        .map(hit -> hit.get("group").toString())
        .containsExactly("1", "0", "2");
    assertThat(ok(akin("search", "--vector", 5, "--radius", 2, "--count"))).isEqualTo("5\n");
    assertThat(ok(akin("search", "--id", 0, "--id", 5, "--radius", 2, "--count")))
        .isEqualTo("0: 2\n5: 4\n");
    assertThat(
            ok(
                akin(
                    "search",
                    "--id",
                    0,
                    "--radius",
                    9,
                    "--count",
                    "--where",
                    "label == 0",
                    "--json")))
        .isEqualTo("{\"count\":3,\"exact\":true}\n");

    assertRefused(akin("search", "--id", 0, "--where", "label == 'red'"), "int", "string");
    assertRefused(akin("search", "--id", 0, "--where", "lable == 1"), "lable");
    assertRefused(akin("search", "--id", 0, "--where", " "), "--where", "empty");
    assertRefused(akin("search", "--id", 0, "--count"), "--count needs --radius");
    assertRefused(akin("search", "--id", 0, "--count", "--radius", 1, "-k", 1), "takes none of");
    assertRefused(akin("search", "--id", 0, "--label-column", 1), "need --queries");
  }

  @Test
  void pagesJoinUpToTheWholeAnswer() throws IOException {
    importLine();
    List<String> joined = new ArrayList<>();
    JsonObject page = answers("--vector", 9, "-k", 6).getFirst();
    String second = page.get("nextPageToken").getAsString();
    while (page.has("nextPageToken")) {
      joined.addAll(found(page));
      page =
          answers("--vector", 9, "-k", 6, "--page", page.get("nextPageToken").getAsString())
              .getFirst();
    }
    joined.addAll(found(page));

    assertThat(joined).hasSize(20).isEqualTo(search("--vector", 9, "-k", 99));
    assertThat(ok(akin("search", "--vector", 9, "-k", 6))).hasLineCount(6);
    assertThat(ok(akin("search", "--vector", 9, "-k", 6, "--paged")))
        .endsWith("Next page: --page " + second + "\n");
    assertThat(ok(akin("search", "--vector", 9, "-k", 99, "--page", second)))
        .hasLineCount(15)
        .endsWith("No more hits.\n");
    assertThat(answers("--vector", 9, "--page", second, "--explain").getFirst().keySet())
        .contains("explanation");
    assertRefused(akin("search", "--vector", 8, "--page", second), "token");
    assertRefused(akin("search", "--id", 1, "--id", 2, "--page", second), "one query");
    assertRefused(akin("search", "--id", 1, "--epsilon", 1, "--page", second), "no pages");
  }

  @Test
  void feedbackMovesTheQuery() throws IOException {
    importLine();
    assertThat(search("--good", 4, "--good", 10, "-k", 1)).containsExactly("7=0.0");
    assertThat(search("--good", 10, "--bad", 19, "-k", 1).getFirst()).matches("[0-9]=.*");
    assertThat(search("--good", 10, "--bad", 0, "-k", 1).getFirst()).matches("1[1-9]=.*");
    assertRefused(akin("search", "--bad", 1), "at least one --good");
  }

  @Test
  void aCutOutFindsItsOffsetInALongSeries() throws IOException {
    double[] series = new SplittableRandom(1).doubles(20_000).toArray();
    ok(
        akin(
            "import",
            Npy.write(folder.resolve("long.npy"), 20_000, series),
            "--distance",
            "dtw:10"));
    Path cut = Npy.write(folder.resolve("cut.npy"), 16, Arrays.copyOfRange(series, 17_000, 17_016));

    assertThat(ok(akin("search", "--queries", cut, "--subsequence", "-k", 1)))
        .isEqualTo("   1      0.00000  0  at offset 17000\n");
    assertThat(hits(answers("--queries", cut, "--subsequence", "-k", 3).getFirst()))
        .hasSize(3)
        .first()
        .hasToString("{\"id\":\"0\",\"distance\":0.0,\"locator\":{\"offset\":17000}}");
  }

  @Test
  void anExplanationAccountsForEveryShard() throws Exception {
    double[] values = new SplittableRandom(1).doubles(2 * 6000).toArray();
    ok(akin("import", Npy.write(folder.resolve("rows.npy"), 2, values)));
    api.awaitSettled(name);

    String table = ok(akin("search", "--vector", "0.5,0.5", "--plan", "tree", "--explain"));
    assertThat(table)
        .containsPattern(
            "\nShard 2 \\(.+\\): \\d+ round trips?, [\\d.]+ m?s\n  VP-tree: [\\d,]+ rows in ")
        .containsPattern("\n +[\\d,]+ +[\\d.]+%  pruned: \\S")
        .containsPattern("\nIn all: \\d+ true distances for 6,000 rows \\(\\d\\.\\d\\d%\\), in ");
    JsonObject explanation =
        answers("--id", 0, "--plan", "scan", "--explain").getFirst().getAsJsonObject("explanation");
    assertThat(explanation.getAsJsonArray("shards"))
        .hasSize(3)
        .allSatisfy(
            shard ->
                assertThat(shard.toString())
                    .containsPattern(
                        "\"shard\":\\d,.*\"roundTrips\":\\d.*\"plan\":\"scan\".*\"rows\":\\d{4}"));
  }
}
