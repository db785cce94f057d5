package akin.cli;

import static akin.cli.Checks.assertFails;
import static akin.cli.Checks.eventually;
import static akin.cli.Run.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import akin.v1.SetAliasRequest;
import io.grpc.Status;
import io.grpc.StatusException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Aliases, through two routers that each cache names. */
@Timeout(120)
class AliasTest {
  @TempDir static Path data;
  private static Deployment deployment;
  private static Api other;

  private final Deployment.Router router = deployment.router;
  private final Api api = router.api();

  @BeforeAll
  static void start() throws Exception {
    deployment = new Deployment(data, 1, 2);
    other = deployment.addRouter().api();
  }

  @AfterAll
  static void stop() {
    deployment.close();
  }

  /** Creates collections whose one item has their name. */
  private void create(String... names) throws Exception {
    for (String name : names) {
      api.create(name, Api.feature(1, "l2"));
      api.upsert(name, List.of(Client.item(name, 0)));
    }
  }

  private void point(String alias, String name) throws StatusException {
    api.client
        .collections()
        .setAlias(SetAliasRequest.newBuilder().setAlias(alias).setCollection(name).build());
  }

  private static String found(String name) throws Exception {
    return other.nearest(name, Api.query(0), 1).getFirst().getId();
  }

  @Test
  void aSwitchReachesEveryRouterAtOnceAndFailsNoQuery() throws Exception {
    create("blue", "green");
    point("live", "green");
    AtomicBoolean done = new AtomicBoolean();
    try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
      Future<?> reader =
          thread.submit(
              () -> {
                while (!done.get()) {
                  assertThat(found("live")).isIn("blue", "green");
                }
                return null;
              });
      try {
        for (int i = 1; i <= 10; i++) {
          String name = i % 2 == 0 ? "green" : "blue";
          point("live", name);
          assertThat(found("live")).isEqualTo(name);
          assertThat(other.get("live", name).getId()).isEqualTo(name);
          other.upsert("live", List.of(Client.item("" + i, i)));
        }
      } finally {
        done.set(true);
      }
      reader.get();
    }
    assertThat(router.akin("list", "blue").lines())
        .containsExactly("1", "3", "5", "7", "9", "blue");
  }

  @Test
  void namesAndAliasesShareOneNamespaceAndOutlastARestart() throws Exception {
    create("first", "second");
    router.akin("alias", "a", "first");
    router.akin("alias", "b", "a");
    deployment.stop(0);
    deployment.start(0);
    deployment.awaitHealthy();
    assertThat(router.akin("list")).contains("aliases: a, b");
    assertThat(router.akin("list", "--json")).contains("\"aliases\":[\"a\",\"b\"]");

    assertFails(() -> create("a"), Status.Code.ALREADY_EXISTS, "alias of collection \"first\"");
    assertRefused(router.run("alias", "second", "first"), "is a collection");
    assertRefused(router.run("alias", "c", "absent"), "no collection \"absent\"");
    assertRefused(router.run("alias", "c/d", "first"), "no valid alias name");
    assertRefused(router.run("alias", "a"), "--delete");
    assertRefused(router.run("alias", "a", ""), "has no name");
    assertRefused(router.run("alias", "--delete", "first"), "no alias \"first\"");
    assertRefused(router.run("drop", "a"), "is an alias");
    assertRefused(router.run("drop", "first"), "has the alias \"a\"");
    eventually(() -> assertThat(found("b")).isEqualTo("first"));
    assertThat(found("first")).isEqualTo("first");

    router.akin("alias", "--delete", "a");
    router.akin("alias", "--delete", "b");
    assertFails(() -> found("b"), Status.Code.NOT_FOUND);
    router.akin("drop", "first");
    router.akin("alias", "first", "second");
    assertThat(found("first")).isEqualTo("second");
  }

  @Test
  void ofADropAndANewAliasAtOnceExactlyOneSucceeds() throws Exception {
    try (ExecutorService threads = Executors.newFixedThreadPool(2)) {
      for (int i = 0; i < 8; i++) {
        String name = "contested" + i;
        int head = 2 * i;
        create(name);
        List<Callable<Object>> both =
            List.of(
                () -> {
                  other.drop(name);
                  return name;
                },
                () -> {
                  Thread.sleep(head); // Meets the drop at another of its steps each time.
                  point(name + "-alias", name);
                  return name;
                });
        assertThat(threads.invokeAll(both))
            .extracting(Future::state)
            .containsOnlyOnce(Future.State.SUCCESS);
      }
    }
  }
}
