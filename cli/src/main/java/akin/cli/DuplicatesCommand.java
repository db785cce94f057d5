package akin.cli;

import akin.cli.output.DuplicateReport;
import akin.v1.FindDuplicatesRequest;
import akin.v1.FindDuplicatesResponse;
import akin.v1.Tier;
import com.google.common.base.Ascii;
import io.grpc.StatusException;
import io.grpc.stub.BlockingClientCall;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "duplicates",
    sortOptions = false,
    description = "Prints the groups of files that are copies of each other. Deletes nothing.")
final class DuplicatesCommand extends ClientCommand {
  @Parameters(index = "0", paramLabel = "NAME", description = "A collection of media.")
  String collection;

  @Option(
      names = "--tier",
      paramLabel = "TIER",
      converter = TierName.class,
      description =
          "The loosest tier to look for: same_bytes, same_picture or similar. Default: all that the collection has.")
  Tier tier = Tier.TIER_UNSPECIFIED;

  @Mixin WhereOption where = new WhereOption();

  @Option(names = "--json", description = "Prints one line of JSON for each group.")
  boolean json;

  static final class TierName implements CommandLine.ITypeConverter<Tier> {
    @Override
    public Tier convert(String text) {
      return switch (Ascii.toLowerCase(text).replaceAll("[- ]", "_")) {
        case "same_bytes" -> Tier.TIER_SAME_BYTES;
        case "same_picture" -> Tier.TIER_SAME_PICTURE;
        case "similar" -> Tier.TIER_SIMILAR;
        default ->
            throw new CommandLine.TypeConversionException(
                "use same_bytes, same_picture or similar");
      };
    }
  }

  @Override
  int run(Client client) throws StatusException, InterruptedException {
    BlockingClientCall<?, FindDuplicatesResponse> call =
        client
            .copies()
            .findDuplicates(
                FindDuplicatesRequest.newBuilder()
                    .setCollection(collection)
                    .setTier(tier)
                    .setFilter(where.filter)
                    .build());
    DuplicateReport report = new DuplicateReport(out(), json);
    // Checking flushes each group, and ends a long search once a pipe has closed.
    for (FindDuplicatesResponse run = call.read(); run != null && !out().checkError(); ) {
      FindDuplicatesResponse.Builder group = run.toBuilder();
      while ((run = call.read()) != null && run.getContinued()) {
        group.mergeFrom(run);
      }
      report.print(group.build());
    }
    report.finish();
    return 0;
  }
}
