package akin.cli;

import static akin.cli.Run.assertRefused;
import static akin.cli.Run.ok;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each format on its way into a collection, and back out as queries. */
class ImportCommandTest extends CommandLineServer {
  @ParameterizedTest
  @CsvSource({
    "l1, 1.5",
    "linf, 0.75",
    "intersection, 0.75",
    "emd, 1.5",
    "dtw:0, 1.0606601717798212"
  })
  void aTableUnderEachDistance(String distance, double expected) throws IOException {
    Path rows = file("rows.csv", "1,0,0\n0.25,0,0.75\n");
    ok(akin("import", rows, "--distance", distance));
    assertThat(answers("--queries", rows))
        .map(CommandLineServer::found)
        .containsExactly(List.of("0=0.0", "1=" + expected), List.of("1=0.0", "0=" + expected));
  }

  @Test
  void aTableWithIdsAndAttributes() throws IOException {
    Path rows = file("rows.csv", "sku,x,y,year,zip\na,0,0,2019,01234\nb,3,4,2021,99999\n");
    ok(akin("import", rows, "--id-column", "sku", "--attribute-columns", "year,code=zip"));

    assertThat(search("--vector", "0,0", "--where", "year > 2020 && code == '99999'"))
        .containsExactly("b=5.0");
    assertThat(collections())
        .containsPattern(name + ".*\n +attributes: code \\(text\\), year \\(integer\\)\n");
    assertThat(
            ok(
                akin(
                    "search",
                    "--queries",
                    rows,
                    "--id-column",
                    1,
                    "--attribute-columns",
                    "4,5",
                    "-k",
                    1)))
        .isEqualTo("a:\n   1      0.00000  a\nb:\n   1      0.00000  b\n");
  }

  @Test
  void seriesOfUnequalLengthsWithLabels() throws IOException {
    Path rows = file("set.tsv", "1\t0.5\t1.5\tNaN\tNaN\n2\t0.5\t0.5\t4.5\t4.5\n1\t2.5\t0.5\t0.5\n");
    assertRefused(akin("import", rows, "--distance", "dtw"), "--label-column 1", "--no-label");
    assertThat(collections()).doesNotContain(name);
    ok(akin("import", rows, "--distance", "dtw", "--label-column", 1));

    assertThat(search("--vector", "0.5,4.5", "-k", 2)).containsExactly("1=0.0", "0=3.0");
    assertThat(ok(akin("list", "--where", "label == 1")).lines()).containsExactly("0", "2");
    assertRefused(akin("search", "--queries", rows), "--label-column 1", "--no-label");
    assertThat(answers("--queries", rows, "--label-column", 1, "-k", 1))
        .map(answer -> found(answer) + " " + answer.get("query") + " " + answer.get("label"))
        .containsExactly("[0=0.0] \"0\" 1", "[1=0.0] \"1\" 2", "[2=0.0] \"2\" 1");
  }

  @Test
  void normalizedSeries() throws IOException {
    Path rows = Npy.write(folder.resolve("rows.npy"), 4, 0, 2, 0, 2, 0, 0, 2, 2);
    ok(akin("import", rows, "--distance", "dtw:0", "--normalize"));
    assertThat(search("--vector", "10,10,14,14", "-k", 1)).containsExactly("1=0.0");
    assertThat(collections()).containsPattern(name + ".* series \\(dtw:0, normalised\\)");
  }

  @Test
  void aMatrixOrAFilterForANewCollection() throws IOException {
    Path rows = file("rows.tsv", "2\t3\n");
    Path matrix = file("matrix.txt", "4 0\n0 1\n");
    ok(akin("import", rows, "--distance", "quadratic", "--matrix", matrix));
    assertThat(search("--vector", "0,0")).containsExactly("0=5.0");
    ok(akin("import", rows, "--matrix", Npy.write(folder.resolve("same.npy"), 2, 4, 0, 0, 1)));
    assertRefused(akin("import", rows, "--matrix", file("other.csv", "1,0\n0,1")), "this matrix");
    assertRefused(akin("import", rows, "--normalize"), "without --normalize");
    assertRefused(akin("import", rows, "--filter", "mean"), "without the filter mean");

    ok(akin("drop"));
    ok(akin("import", rows, "--distance", "emd", "--matrix", file("ground.csv", "0,7\n7,0")));
    // A fifth of the mass moves by 7.
    assertThat(hits(answers("--vector", "3,2").getFirst()).getFirst().get("distance").getAsDouble())
        .isCloseTo(1.4, within(1e-12));

    ok(akin("drop"));
    ok(akin("import", rows, "--filter", "prefix:1"));
    assertThat(collections()).containsPattern(name + ".*l2, filter prefix:1\\)");
  }

  @Test
  void bitsInEveryFormMeet() throws IOException {
    ok(akin("import", file("rows.csv", "1,0,1,1,0,0,0,0,1,0\n"), "--distance", "hamming"));
    byte[] unpacked = {1, 0, 1, 1, 0, 0, 0, 0, 1, 1};
    Path flags = Npy.write(folder.resolve("flags.npy"), "|b1", false, "1, 10", unpacked);
    byte[] bytes = {0x30, 0x40};
    Path packed = Npy.write(folder.resolve("packed.npy"), "|u1", false, "1, 2", bytes);
    ok(akin("import", flags, "--id-prefix", "flags"));
    ok(akin("import", packed, "--id-prefix", "packed"));
    ok(akin("import", file("runs.txt", "0100111101\n"), "--id-prefix", "run"));

    assertThat(search("--bits", "1011000010"))
        .containsExactly("0=0.0", "flags0=1.0", "packed0=3.0", "run0=10.0");
    assertThat(search("--queries", packed, "-k", 1)).containsExactly("packed0=0.0");
    assertRefused(akin("search", "--bits", "101100001"), "9 bits, where 10");
    assertRefused(akin("search", "--bits", "1012000010"), "0s and 1s");
    assertThat(collections()).containsPattern(name + ".* bits \\(10 bits, hamming\\)");
  }

  @Test
  void gzippedFasta() throws IOException {
    Path genes = folder.resolve("genes.fasta.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(genes))) {
      out.write(">one from a mouse\nacgt\nAC\n>two\nACGTTT\n>one again\nGGG\n".getBytes(UTF_8));
    }
    Run repeated = akin("import", genes);
    assertRefused(repeated, "line 6: an earlier row has the same id, \"one\"", "--row-ids");
    assertThat(repeated.out()).contains("Stored 2 rows", "skipped 1 row");

    assertThat(search("--text", "ACGTAC")).containsExactly("one=0.0", "two=2.0");
    assertThat(ok(akin("get", "one"))).contains("from a mouse");
    assertThat(answers("--queries", genes))
        .map(answer -> answer.get("query").getAsString())
        .containsExactly("one", "two", "one");
    assertThat(ok(akin("import", genes, "--row-ids"))).startsWith("Stored 3 rows");
    assertRefused(akin("import", Npy.write(folder.resolve("rows.npy"), 1, 1)), "compares string");
  }

  @Test
  void linesOfText() throws IOException {
    assertThat(ok(akin("import", file("words.txt", "kitten\n\nsitting\nkätzchen\n"))))
        .endsWith("The collection is new, with the feature string (edit).\n");
    assertThat(search("--text", "mitten")).containsExactly("0=1.0", "2=3.0", "3=5.0");
    assertThat(search("--queries", file("words", "katzchen"), "-k", 1)).containsExactly("3=1.0");
  }

  @Test
  void geoJsonWithAnInvalidPolygon() throws IOException {
    Path shapes =
        json(
            "shapes.geojson",
            """
            {'type': 'FeatureCollection', 'features': [
              {'type': 'Feature', 'id': 7, 'properties': {'name': 'square', 'area': 4.0},
               'geometry': {'type': 'Polygon', 'coordinates': [[[0,0],[2,0],[2,2],[0,2],[0,0]]]}},
              {'type': 'Feature', 'id': 8, 'properties': {'name': 'bow'},
               'geometry': {'type': 'Polygon', 'coordinates': [[[0,0],[2,2],[2,0],[0,2],[0,0]]]}},
              {'type': 'Feature', 'id': 9, 'properties': {'name': 'dot', 'area': null},
               'geometry': {'type': 'Point', 'coordinates': [5, 6]}}]}
            """);
    assertRefused(akin("import", shapes), "feature 1: ", "invalid polygon", "elf-intersection");

    assertThat(search("--geometry", "POINT (2 2)")).containsExactly("0=0.0", "2=5.0");
    assertThat(search("--geometry", "POINT (5 6)", "--where", "area > 1.0"))
        .containsExactly("0=5.0");
    assertThat(
            search(
                "--queries", json("q.json", "{'type': 'Point', 'coordinates': [1, 1]}"), "-k", 1))
        .containsExactly("0=0.0");
    assertRefused(
        akin("search", "--geometry", "POLYGON ((0 0, 2 2, 2 0, 0 2, 0 0))"), "invalid polygon");
    akin("import", shapes, "--id-property", "name");
    akin("import", shapes, "--feature-ids");
    assertThat(ok(akin("list")).lines()).containsExactly("0", "2", "7", "9", "dot", "square");
  }

  @Test
  void whatGetPrintsComesBackUnchanged() throws IOException {
    Path items =
        json(
            "items.jsonl",
            """
            {'id':'9007199254740993','features':[{'name':'at','locator':{'seconds':1.5},'vector':{'values':[1.0]}},\
            {'name':'at','locator':{'seconds':3.0},'vector':{'values':[0.1]}},{'name':'word','text':'é'}],\
            'attributes':{'n':{'integer':'9007199254740993'},'tags':{'keywords':{'values':['a','b']}}}}
            """);
    assertRefused(akin("import", items), "akin create");
    Path schema =
        json(
            "schema.json",
            """
            {'features': [{'name': 'at', 'dimension': 1, 'scale': 2}, {'name': 'word', 'distance': 'edit'}],
             'attributes': [{'name': 'n', 'type': 'ATTRIBUTE_TYPE_INTEGER'}]}
            """);
    assertThat(ok(akin("create", "--schema", schema)))
        .endsWith(
            ": at (1 dimension, l2, scale 2.0), word (string, edit).\nAttributes: n (integer).\n");
    ok(akin("import", items));

    assertThat(ok(akin("get", "9007199254740993"))).isEqualTo(Files.readString(items));
    assertRefused(akin("import", file("rows.csv", "1\n")), "2 features", "JSON lines");
  }

  @Test
  void badRowsFarIntoAFileAreNamedByTheirLines() throws IOException {
    String text =
        IntStream.rangeClosed(1, 25_000)
            .mapToObj(
                line -> line == 9 ? "1,x" : line == 12_345 ? "1,inf" : line == 24_000 ? "1" : "1,2")
            .collect(Collectors.joining("\n"));
    Path rows = file("rows.csv", text);
    Run run = akin("import", rows);

    assertRefused(run, "line 9: column 2 has \"x\"", "line 12345: ", "line 24000: it has 1 column");
    assertThat(run.out()).contains("Stored 24,997 rows", "skipped 3 rows");
    assertRefused(akin("search", "--queries", rows), "line 9: column 2");
  }
}
