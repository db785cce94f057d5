package akin.cli;

import akin.cli.output.Progress;
import io.grpc.StatusException;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "search",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Finds the items nearest to an example.")
final class SearchCommand extends ClientCommand {
  @Mixin ExampleOptions examples = new ExampleOptions();
  @Mixin QueryOptions query = new QueryOptions();
  @Mixin AnswerOptions answer = new AnswerOptions();

  @Override
  void check(Usage usage) {
    examples.check(usage);
    answer.check(usage);
  }

  @Override
  int run(Client client) throws IOException, StatusException, InterruptedException {
    Subject subject = new Subject(client, examples.collection, query.template());
    Searches searches =
        new Searches(
            client,
            answer.request(examples.collection),
            answer.printer(out(), !query.weights.isEmpty() || !examples.good.isEmpty()));
    if (examples.queries != null) {
      try (QueryFile file = new QueryFile(examples.queries, examples.reading, subject)) {
        ask(searches, file, file.count());
      }
    } else {
      List<Question> questions = examples.questions(subject);
      ask(searches, questions.iterator(), questions.size());
    }
    return 0;
  }

  @SuppressWarnings("SystemConsoleNull") // Since JDK 25 it is null again without a terminal.
  private void ask(Searches searches, Iterator<Question> questions, long total)
      throws StatusException, InterruptedException {
    // On one terminal, the answers would tear a bar apart, and show the progress themselves.
    try (Progress progress =
        new Progress(err(), "Searching", System.console() == null ? total : 0)) {
      while (questions.hasNext() && !out().checkError()) {
        if (answer.count) {
          searches.count(questions.next());
          progress.advance(1);
        } else if (answer.page.isEmpty()) {
          progress.advance(searches.batch(questions));
        } else {
          Question only = questions.next();
          usage().check(!questions.hasNext(), "--page continues one query, not several");
          searches.page(only, answer.page);
        }
      }
    }
  }
}
