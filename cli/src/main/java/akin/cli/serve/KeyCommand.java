package akin.cli.serve;

import akin.common.security.ApiKey;
import akin.common.security.KeysFile;
import akin.common.security.OptionFile;
import akin.common.security.Role;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "key",
    defaultValueProvider = ServiceCommand.Environment.class,
    description = "Makes an API key and prints it, this once. A server keeps only its hash.")
public final class KeyCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(index = "0", paramLabel = "ROLE", description = "read, write or admin.")
  Role role;

  @Parameters(index = "1", paramLabel = "NAME", description = "Whose key it is.")
  String name;

  @Option(
      names = "--keys",
      paramLabel = "FILE",
      description =
          "The keys file to add it to; also AKIN_KEYS. Without one, its line goes to standard error.")
  @Nullable Path keys;

  @Override
  public Integer call() throws IOException {
    ApiKey key = ApiKey.generate();
    String line = KeysFile.line(role, name, key);
    if (keys == null) {
      spec.commandLine().getErr().printf("# Add this to the keys file:%n%s%n", line).flush();
    } else {
      KeysFile.append(new OptionFile("--keys", keys), line);
    }
    spec.commandLine().getOut().println(key.reveal());
    return 0;
  }
}
