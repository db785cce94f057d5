package akin.cli;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import akin.cli.output.Text;
import akin.cli.serve.ExtractorCommand;
import akin.cli.serve.IndexCommand;
import akin.cli.serve.KeyCommand;
import akin.cli.serve.RouterCommand;
import akin.cli.serve.ServeCommand;
import akin.common.NameWatch;
import com.google.common.net.HostAndPort;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code akin} program. */
@Command(
    name = "akin",
    description = "Exact similarity search for media and vectors.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      DemoCommand.class,
      ServeCommand.class,
      RouterCommand.class,
      IndexCommand.class,
      ExtractorCommand.class,
      KeyCommand.class,
      CreateCommand.class,
      AddCommand.class,
      ImportCommand.class,
      SearchCommand.class,
      DuplicatesCommand.class,
      LocateCommand.class,
      JoinCommand.class,
      GetCommand.class,
      UpdateCommand.class,
      DeleteCommand.class,
      DropCommand.class,
      ListCommand.class,
      AliasCommand.class,
      BackupCommand.class,
      RestoreCommand.class,
      CheckCommand.class,
      StatusCommand.class,
      NodeCommand.class
    })
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  private Main() {}

  public static void main(String[] arguments) {
    NameWatch.shortenCaches();
    PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8);
    System.exit(run(out, new PrintWriter(System.err, true, UTF_8), arguments));
  }

  /** Runs one command line, and returns its exit status: 0 only if all that was asked was done. */
  public static int run(PrintWriter out, PrintWriter err, String... arguments) {
    int status =
        new CommandLine(new Main())
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .registerConverter(HostAndPort.class, Main::address)
            .setExecutionExceptionHandler(
                (failure, _, _) -> {
                  out.flush();
                  err.println("akin: " + Text.printable(Text.describe(failure)));
                  return 1;
                })
            .execute(arguments);
    // This flushes too. Output that a full disk or a closed pipe has cut short is no success.
    return out.checkError() ? Math.max(1, status) : status;
  }

  private static HostAndPort address(String text) {
    try {
      HostAndPort address = HostAndPort.fromString(text.strip());
      checkArgument(address.hasPort() && !address.getHost().isEmpty());
      return address;
    } catch (IllegalArgumentException e) {
      throw new CommandLine.TypeConversionException(
          "\"" + text + "\" is not HOST:PORT, as in localhost:7400");
    }
  }
}
