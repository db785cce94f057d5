package akin.cli;

import akin.common.Overload;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Calls of one kind, and how they have ended. */
final class Load {
  private static final int CLIENTS = 4;

  private final String name;
  private final IntFunction<CompletableFuture<?>> call;
  private final AtomicInteger numbers = new AtomicInteger();
  private final List<CompletableFuture<?>> started = new ArrayList<>();
  private final Semaphore idleClients = new Semaphore(CLIENTS);

  /** The milliseconds of each call. */
  final Queue<Double> served = new ConcurrentLinkedQueue<>();

  final Queue<Double> shed = new ConcurrentLinkedQueue<>();
  final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();

  /** Takes what starts the call of a number. */
  Load(String name, IntFunction<CompletableFuture<?>> call) {
    this.name = name;
    this.call = call;
  }

  /** Starts a call, and collects its responses. */
  static <R> CompletableFuture<List<R>> responses(Consumer<StreamObserver<R>> start) {
    CompletableFuture<List<R>> all = new CompletableFuture<>();
    List<R> responses = new ArrayList<>();
    start.accept(
        new StreamObserver<R>() {
          @Override
          public void onNext(R response) {
            responses.add(response);
          }

          @Override
          public void onError(Throwable failure) {
            all.completeExceptionally(failure);
          }

          @Override
          public void onCompleted() {
            all.complete(responses);
          }
        });
    return all;
  }

  /** Starts calls until there have been so many, however many are still running. */
  void offer(double total) {
    while (started.size() < total) {
      start(() -> {});
    }
  }

  /** Starts a call for each of a few clients that has none running. */
  void keepBusy() {
    for (int i = idleClients.drainPermits(); i > 0; i--) {
      start(idleClients::release);
    }
  }

  private void start(Runnable onEnd) {
    long start = System.nanoTime();
    started.add(
        call.apply(numbers.getAndIncrement())
            .handle(
                (_, failure) -> {
                  double millis = (System.nanoTime() - start) / 1e6;
                  if (failure == null) {
                    served.add(millis);
                  } else if (Overload.isShed(Status.fromThrowable(failure))) {
                    shed.add(millis);
                  } else {
                    failures.add(failure);
                  }
                  onEnd.run();
                  return null;
                }));
  }

  void await() {
    started.forEach(CompletableFuture::join);
  }

  /** Forgets all but the failures. */
  void reset() {
    await();
    started.clear();
    served.clear();
    shed.clear();
  }

  String report(double seconds) {
    return String.format(
        Locale.ROOT,
        "%s: %.0f/s offered, %.1f/s served in %s, %d shed in %s",
        name,
        started.size() / seconds,
        served.size() / seconds,
        spread(served),
        shed.size(),
        spread(shed));
  }

  private static String spread(Queue<Double> millis) {
    List<Double> sorted = millis.stream().sorted().toList();
    return sorted.isEmpty()
        ? "no time"
        : String.format(
            Locale.ROOT,
            "%.1f ms (p99 %.1f)",
            sorted.get(sorted.size() / 2),
            sorted.get(sorted.size() * 99 / 100));
  }
}
