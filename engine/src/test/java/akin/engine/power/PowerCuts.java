package akin.engine.power;

import static java.util.stream.Collectors.joining;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * Cuts the power before each step of a scenario, and after the last. It also kills the process
 * there instead, which loses nothing yet, and cuts the power at each step of the restart. Every
 * folder that is left must recover, to no less than the version that had been promised.
 */
public final class PowerCuts {
  private record Moment(String when, boolean midFile, Disk disk, long promised) {}

  private interface Work {
    void run(Path root, AtomicLong promised) throws Exception;
  }

  private final Path scratch;
  private final Scenario scenario;
  private final SplittableRandom random;

  /** The place in the code whose syncs are left out; empty for none. */
  private final String ignored;

  private final Set<String> syncs = new TreeSet<>();
  private final Map<Image, Long> recovered = new HashMap<>();
  private int moments;
  private int cuts;

  private PowerCuts(Path scratch, Scenario scenario, long seed, String ignored) {
    this.scratch = scratch;
    this.scenario = scenario;
    this.random = new SplittableRandom(seed);
    this.ignored = ignored;
  }

  /**
   * Fails unless a scenario survives. Then tries it without each place in the code that syncs, in
   * turn, and returns those that it survives without: they are needless, or the scenario is weak.
   */
  public static List<String> survive(Path scratch, long seed, Supplier<Scenario> scenarios)
      throws Exception {
    PowerCuts all = new PowerCuts(scratch, scenarios.get(), seed, "");
    Optional<AssertionError> loss = all.firstLoss();
    if (loss.isPresent()) {
      throw loss.get();
    }
    List<String> needless = new ArrayList<>();
    for (String sync : all.syncs) {
      if (new PowerCuts(scratch, scenarios.get(), seed, sync).firstLoss().isEmpty()) {
        needless.add(sync);
      }
    }
    System.out.printf(
        "%s: %d cuts at %d moments left %d different folders; %d of %d syncs are needed%n",
        all.scenario.getClass().getSimpleName(),
        all.cuts,
        all.moments,
        all.recovered.size(),
        all.syncs.size() - needless.size(),
        all.syncs.size());
    return needless;
  }

  private Optional<AssertionError> firstLoss() throws Exception {
    List<Moment> run =
        record(
            new Moment("", false, new Disk(), -1),
            scenario::meanwhile,
            (root, promised) -> scenario.run(root, promised::set));
    try {
      for (Moment moment : run) {
        cut(moment);
      }
      for (Moment kill : run) {
        if (!kill.midFile()) {
          Work restart = (root, promised) -> promised.accumulateAndGet(recover(root), Math::max);
          for (Moment moment : record(kill, () -> {}, restart)) {
            cut(moment);
          }
        }
      }
      return Optional.empty();
    } catch (AssertionError e) {
      return Optional.of(e);
    }
  }

  /** Does some work from a moment on, and returns all the moments that it passes through. */
  private List<Moment> record(Moment start, Runnable meanwhile, Work work) throws Exception {
    List<Moment> passed = new ArrayList<>();
    AtomicLong promised = new AtomicLong(start.promised());
    String prefix = start.when().isEmpty() ? "" : "a kill " + start.when() + ", and a cut ";
    Path real = Files.createTempDirectory(scratch, "disk");
    WatchedFolder folder = new WatchedFolder(real, start.disk());
    folder.watch(
        step -> {
          meanwhile.run();
          boolean midFile = step.kind() == Step.Kind.WRITE;
          // A sync that is missing shows at the steps that change names.
          if (!midFile || ignored.isEmpty()) {
            passed.add(
                new Moment(prefix + "before " + step, midFile, folder.disk(), promised.get()));
          }
          if (step.kind() != Step.Kind.SYNC) {
            return true;
          }
          String caller = caller();
          syncs.add(caller);
          return !caller.equals(ignored);
        });
    work.run(folder.root(), promised);
    passed.add(new Moment(prefix + "at the end", false, folder.disk(), promised.get()));
    MoreFiles.deleteRecursively(real, RecursiveDeleteOption.ALLOW_INSECURE);
    return passed;
  }

  private void cut(Moment moment) throws Exception {
    moments++;
    for (Image image : moment.disk().cut(random)) {
      cuts++;
      try {
        if (!recovered.containsKey(image)) {
          Path real = Files.createTempDirectory(scratch, "left");
          recovered.put(image, recover(new WatchedFolder(real, Disk.of(image)).root()));
          MoreFiles.deleteRecursively(real, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        if (recovered.get(image) < moment.promised()) {
          throw new AssertionError(
              "version %d was promised, but %d is left"
                  .formatted(moment.promised(), recovered.get(image)));
        }
      } catch (AssertionError e) {
        throw new AssertionError(
            "%s%nwith the power cut %s%nleaving %s".formatted(e.getMessage(), moment.when(), image),
            e);
      }
    }
  }

  private long recover(Path root) {
    try {
      return scenario.recover(root);
    } catch (Exception e) {
      throw new AssertionError(e.toString(), e);
    }
  }

  /** Names the lines that led to a sync, as far as the first outside the package of files. */
  private static String caller() {
    List<StackWalker.StackFrame> frames =
        StackWalker.getInstance()
            .walk(
                all ->
                    all.dropWhile(frame -> frame.getClassName().startsWith("akin.engine.power."))
                        .toList());
    long inFiles =
        frames.stream()
            .takeWhile(frame -> frame.getClassName().startsWith("akin.engine.file."))
            .count();
    return frames.stream()
        .limit(inFiles + 1)
        .map(frame -> frame.toStackTraceElement().toString())
        .distinct()
        .collect(joining(" < "));
  }
}
