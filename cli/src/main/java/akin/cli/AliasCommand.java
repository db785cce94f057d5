package akin.cli;

import akin.v1.DeleteAliasRequest;
import akin.v1.SetAliasRequest;
import io.grpc.StatusException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "alias", description = "Gives a collection another name, or switches that to it.")
final class AliasCommand extends ClientCommand {
  @Parameters(index = "0", paramLabel = "ALIAS", description = "The other name.")
  String alias;

  @Parameters(index = "1", arity = "0..1", paramLabel = "NAME", description = "The collection.")
  @Nullable String name;

  @Option(names = "--delete", description = "Removes the alias, and keeps its collection.")
  boolean delete;

  @Override
  void check(Usage usage) {
    usage.check(delete == (name == null), "give either the NAME of a collection, or --delete");
  }

  @Override
  int run(Client client) throws StatusException {
    if (name == null) {
      client.collections().deleteAlias(DeleteAliasRequest.newBuilder().setAlias(alias).build());
      out().printf("Deleted the alias %s.%n", alias);
    } else {
      client
          .collections()
          .setAlias(SetAliasRequest.newBuilder().setAlias(alias).setCollection(name).build());
      out().printf("%s now stands for %s.%n", alias, name);
    }
    return 0;
  }
}
