package akin.common;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.grpc.Context;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Function;

/**
 * Runs gRPC methods as plain blocking code, each on a virtual thread in the call's context, and
 * turns what they throw into a status. Servers call methods on their network threads, so every
 * method that can block must go through here.
 */
public final class Calls {
  private static final Executor THREADS =
      Executors.newThreadPerTaskExecutor(Thread.ofVirtual().name("akin-call").factory());

  /** Virtual threads wait for each other's turns, and the work of clients may fill those. */
  private static final Executor VITAL_THREADS =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("akin-vital-", 0).daemon().factory());

  /** The body of a method that streams its responses. */
  public interface Producer<R> {
    void run(Outbound<R> responses) throws Exception;
  }

  /** The body of a method that streams both ways. */
  public interface Dialogue<Q, R> {
    void run(Inbound<Q> requests, Outbound<R> responses) throws Exception;
  }

  private Calls() {}

  public static <R> void unary(StreamObserver<R> call, Callable<R> body) {
    stream(call, responses -> responses.send(body.call()));
  }

  public static <R> void stream(StreamObserver<R> call, Producer<R> body) {
    Outbound<R> responses = new Outbound<>((ServerCallStreamObserver<R>) call);
    Ticket ticket = Ticket.KEY.get();
    if (ticket.isEnded()) {
      return;
    }
    ticket.start();
    Runnable task =
        () -> {
          try {
            body.run(responses);
            call.onCompleted();
          } catch (Throwable failure) {
            call.onError(Errors.toStatus(failure).asRuntimeException());
          } finally {
            ticket.stop();
          }
        };
    (ticket.equals(Ticket.VITAL) ? VITAL_THREADS : THREADS).execute(Context.current().wrap(task));
  }

  public static <Q, R> StreamObserver<Q> dialogue(StreamObserver<R> call, Dialogue<Q, R> body) {
    Inbound<Q> requests = new Inbound<>((ServerCallStreamObserver<R>) call);
    stream(call, responses -> body.run(requests, responses));
    return requests;
  }

  /**
   * Applies a blocking function to all inputs at once, in the current call's context. If any fails,
   * the first failure is thrown once all have ended.
   */
  public static <T, R> List<R> inParallel(List<T> inputs, Function<T, R> function) {
    if (inputs.size() == 1) {
      return List.of(function.apply(inputs.getFirst()));
    }
    Executor threads = Context.current().fixedContextExecutor(THREADS);
    List<CompletableFuture<R>> results =
        inputs.stream()
            .map(input -> CompletableFuture.supplyAsync(() -> function.apply(input), threads))
            .toList();
    join(CompletableFuture.allOf(results.toArray(CompletableFuture<?>[]::new)));
    return results.stream().map(CompletableFuture::join).toList();
  }

  /** Runs blocking code on a virtual thread of its own, in a context. */
  public static void start(Context context, Runnable body) {
    THREADS.execute(context.wrap(body));
  }

  /** As {@link #start}, for heartbeats and the like, which no load may hold up. */
  public static void startVital(Context context, Runnable body) {
    VITAL_THREADS.execute(context.wrap(body));
  }

  /** Waits for a result, and throws its failure unwrapped. */
  public static <R> R join(CompletableFuture<R> result) {
    try {
      return result.join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw e;
    }
  }
}
