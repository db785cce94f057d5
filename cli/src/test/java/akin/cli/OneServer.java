package akin.cli;

import akin.cli.serve.ServeCommand;
import akin.common.ServiceHost;
import akin.extractor.model.ModelSettings;
import akin.v1.Item;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.grpc.StatusException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;

/** A base for tests of one server of three shards, over a real socket. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(300)
abstract class OneServer {
  /** The checkout's own folder, which scripts/test-models fills. */
  static final ModelSettings MODELS =
      new ModelSettings(
          Path.of("../.cache/models"),
          URI.create(System.getenv().getOrDefault("HF_ENDPOINT", "https://huggingface.co")),
          false);

  private final ServiceHost host = new ServiceHost();
  private Path data;
  ServiceHost.Addresses addresses;
  Api api;

  /** A collection name that only the running test uses. */
  String name;

  @BeforeAll
  void start() throws IOException {
    data = Files.createTempDirectory("akin-test");
    addresses = host.listen(ServeCommand.assemble(host, data, 3, MODELS), Checks.ANY_PORTS);
    api = new Api(addresses.grpc());
  }

  @BeforeEach
  void chooseName() {
    name = UUID.randomUUID().toString();
  }

  @AfterAll
  void stop() throws IOException {
    api.close();
    host.close();
    MoreFiles.deleteRecursively(data, RecursiveDeleteOption.ALLOW_INSECURE);
  }

  /** Creates the test's collection under l2, with the given items. */
  void load(List<Item> items) throws StatusException, InterruptedException {
    api.create(
        name, Api.feature(items.getFirst().getFeatures(0).getVector().getValuesCount(), "l2"));
    api.upsert(name, items);
  }

  /** Returns items "0", "1" and so on, each at its number on a line. */
  static List<Item> line(int count) {
    return IntStream.range(0, count).mapToObj(i -> Client.item("" + i, i)).toList();
  }
}
