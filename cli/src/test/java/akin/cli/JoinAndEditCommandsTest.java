package akin.cli;

import static akin.cli.Run.assertRefused;
import static akin.cli.Run.ok;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The commands join, update and delete. */
class JoinAndEditCommandsTest extends CommandLineServer {
  @BeforeEach
  void importPoints() throws IOException {
    ok(
        akin(
            "import",
            file("points.csv", "id,x,year\na,0,2019\nb,1,2020\nc,3,2021\nd,9,2022\n"),
            "--id-column",
            "id",
            "--attribute-columns",
            "year"));
  }

  @Test
  void aJoinWithinOneCollection() {
    assertThat(ok(akin("join", "--radius", 3)).lines())
        .containsExactly("a\tb\t1.0", "a\tc\t3.0", "b\tc\t2.0");
    assertThat(ok(akin("join", "--radius", 3, "--where", "year >= 2020", "--json")))
        .isEqualTo("{\"left\":\"b\",\"right\":\"c\",\"distance\":2.0}\n");
    assertThat(ok(akin("join", "--radius", 0.5))).isEmpty();
    assertRefused(akin("join"), "--radius");
    assertRefused(akin("join", "--radius", 1, "--right-where", "true"), "need RIGHT");
  }

  @Test
  void aJoinBetweenTwo() throws IOException {
    String other = name + "-other";
    Object server = addresses.grpc();
    String schema = "{'features': [{'name': 'at', 'dimension': 1}, {'name': 'b', 'dimension': 2}]}";
    ok(Run.of("create", other, "--schema", json("schema.json", schema), "--server", server));
    String item = "{'id': 'z', 'features': [{'name': 'at', 'vector': {'values': [2]}}]}";
    ok(Run.of("import", other, json("items.jsonl", item), "--server", server));

    assertThat(ok(akin("join", other, "--radius", 1, "--right-feature", "at")).lines())
        .containsExactly("b\tz\t1.0", "c\tz\t1.0");
    assertThat(
            ok(akin(
                    "join",
                    name,
                    "--radius",
                    3,
                    "--left-where",
                    "year == 2021",
                    "--right-where",
                    "year < 2021"))
                .lines())
        .containsExactly("c\tb\t2.0", "c\ta\t3.0");
    assertRefused(akin("join", other, "--radius", 1, "--right-feature", "b"), "dimension");
    assertRefused(
        akin("join", other, "--radius", 1, "--where", "true", "--left-where", "true"),
        "both sides");
  }

  @Test
  void updateTellsTypesFromTheWayValuesAreWritten() {
    assertThat(
            ok(
                akin(
                    "update",
                    "c",
                    "--set",
                    "n=7",
                    "--set",
                    "price=7.5",
                    "--set",
                    "sold=true",
                    "--set",
                    "tags=[red, \"dark blue\"]",
                    "--set",
                    "zip=\"7\"",
                    "--set",
                    "note=a=b",
                    "--unset",
                    "year")))
        .isEqualTo(
            """
            {"n":7,"note":"a=b","price":7.5,"sold":true,"tags":["red","dark blue"],"zip":"7"}
            """);
    assertThat(search("--vector", 0, "--where", "sold && 'red' in tags")).containsExactly("c=3.0");
    assertRefused(akin("update", "nobody", "--set", "n=1"), "nobody");
    assertRefused(akin("update", "c"), "--set or --unset");
  }

  @Test
  void deleteByFilter() {
    assertRefused(akin("delete"), "either ids or --where");
    assertRefused(akin("delete", "a", "--where", "year > 0"), "either ids or --where");
    assertRefused(akin("delete", "--where", "year > 'x'"), "int", "string");
    assertThat(ok(akin("delete", "--where", "year % 2 == 0"))).startsWith("Deleted 2 items");
    assertThat(ok(akin("list")).lines()).containsExactly("a", "c");
  }
}
