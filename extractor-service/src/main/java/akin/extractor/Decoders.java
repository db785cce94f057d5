package akin.extractor;

import akin.common.Calls;
import akin.common.Errors;
import akin.common.Quota;
import io.grpc.Context;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** A thread for each core, which bounds the memory of decoding, and a bounded queue for them. */
final class Decoders implements AutoCloseable {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private final Quota places;
  private final ExecutorService threads;

  /** Takes the name of the threads, and what to call their work in a refusal. */
  Decoders(String name, String work) {
    places = Quota.ofPlaces(128 + 8L * CORES, work + " waiting for the extractor");
    threads =
        Executors.newFixedThreadPool(CORES, Thread.ofPlatform().name(name, 0).daemon().factory());
  }

  <R> R run(Supplier<R> work) {
    Context call = Context.current();
    Supplier<R> unlessLeft =
        () -> {
          Errors.throwIfCancelled(call);
          return work.get();
        };
    return places.inPlace(
        () ->
            Calls.join(
                CompletableFuture.supplyAsync(unlessLeft, call.fixedContextExecutor(threads))));
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
