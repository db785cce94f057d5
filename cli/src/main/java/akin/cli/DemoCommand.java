package akin.cli;

import static com.google.common.base.Preconditions.checkArgument;

import akin.cli.files.MediaFiles;
import akin.cli.folder.FolderSync;
import akin.cli.output.Answers;
import akin.cli.output.TableAnswers;
import akin.cli.serve.ServeCommand;
import akin.common.Lifecycle;
import akin.common.Limits;
import akin.common.ServiceHost;
import akin.v1.BatchSearchRequest;
import akin.v1.BatchSearchResponse;
import akin.v1.Collection;
import akin.v1.Item;
import akin.v1.ListItemsRequest;
import akin.v1.Query;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.grpc.StatusException;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "demo",
    description = "Adds pictures to a temporary server, and prints those nearest to one of them.")
final class DemoCommand implements Callable<Integer> {
  private static final String COLLECTION = "demo";

  @Spec CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "FOLDER",
      description = "Your pictures. Without it, the demo draws its own.")
  @Nullable Path folder;

  @Override
  public Integer call() throws IOException, StatusException, InterruptedException {
    Lifecycle lifecycle = new Lifecycle();
    Runtime.getRuntime().addShutdownHook(new Thread(lifecycle::close));
    try (lifecycle) {
      Path scratch = Files.createTempDirectory("akin-demo");
      lifecycle.add(
          () -> MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE));
      Path pictures =
          (folder != null ? folder : SamplePictures.draw(scratch.resolve("pictures"))).toRealPath();
      MediaFiles media = new MediaFiles(List.of(pictures));
      ServiceHost host = lifecycle.add(new ServiceHost());
      Client client =
          new Client(host.embed(ServeCommand.assemble(host, scratch.resolve("data"), 1)));
      PrintWriter out = spec.commandLine().getOut();
      Collection collection = client.ensure(new PresetOptions().request(COLLECTION, "photos"));
      int status =
          new FolderSync(client, collection, media)
              .run(FolderSync.USUAL_JOBS, out, spec.commandLine().getErr());
      showNearest(client, pictures, out);
      out.printf(
          "%nTo keep a collection, run \"akin serve\", then \"akin add photos FOLDER\" and \"akin search photos PICTURE\".%n");
      return status;
    }
  }

  private static void showNearest(Client client, Path pictures, PrintWriter out)
      throws StatusException, InterruptedException {
    List<Item> items =
        client
            .items()
            .listItems(
                ListItemsRequest.newBuilder()
                    .setCollection(COLLECTION)
                    .setIdsOnly(true)
                    .setPageSize(Limits.ITEMS_PER_REQUEST)
                    .build())
            .getItemsList();
    checkArgument(!items.isEmpty(), "there are no pictures in %s", pictures);
    String example = items.get(items.size() / 3).getId();
    UnaryOperator<String> shorten =
        id -> id.replaceFirst("^" + Pattern.quote(pictures + File.separator), "");
    Answers answers = new TableAnswers(out);
    out.println();
    Client.drain(
        client
            .searches()
            .batchSearch(
                BatchSearchRequest.newBuilder()
                    .setCollection(COLLECTION)
                    .addQueries(Query.newBuilder().setItemId(example))
                    .build()),
        run -> {
          BatchSearchResponse.Builder shown = run.toBuilder();
          shown.getHitsBuilderList().forEach(hit -> hit.setId(shorten.apply(hit.getId())));
          answers.print(shown.build(), new Answers.Caption("Nearest to " + shorten.apply(example)));
        });
  }
}
