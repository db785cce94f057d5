package akin.common;

import com.google.common.base.CharMatcher;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerStreamTracer;
import io.grpc.stub.MetadataUtils;
import java.util.List;
import java.util.stream.Stream;

/** Passes a call's trace headers on to the calls that it makes, so that proxies can join them. */
public final class TraceHeaders extends ServerStreamTracer.Factory implements ClientInterceptor {
  static final TraceHeaders RELAY = new TraceHeaders();

  private static final List<Metadata.Key<String>> NAMES =
      Stream.of(
              "traceparent",
              "tracestate",
              "b3",
              "x-b3-traceid",
              "x-b3-spanid",
              "x-b3-parentspanid",
              "x-b3-sampled",
              "x-b3-flags",
              "x-request-id")
          .map(name -> Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER))
          .toList();

  /** What W3C asks for. All headers together then stay below the 8 KiB that a peer takes. */
  private static final int MAX_LENGTH = 512;

  private static final CharMatcher PRINTABLE = CharMatcher.inRange(' ', '~');
  private static final Context.Key<Metadata> TRACE = Context.key("trace headers");

  private TraceHeaders() {}

  /** Returns a context with a call's trace, and without its deadline or anything else. */
  public static Context only(Context call) {
    Metadata trace = TRACE.get(call);
    return trace == null ? Context.ROOT : Context.ROOT.withValue(TRACE, trace);
  }

  @Override
  public ServerStreamTracer newServerStreamTracer(String method, Metadata headers) {
    Metadata trace = new Metadata();
    for (Metadata.Key<String> name : NAMES) {
      Iterable<String> values = headers.getAll(name);
      if (values != null) {
        String value = String.join(",", values);
        if (value.length() <= MAX_LENGTH && PRINTABLE.matchesAllOf(value)) {
          trace.put(name, value);
        }
      }
    }
    return new ServerStreamTracer() {
      @Override
      public Context filterContext(Context call) {
        return trace.keys().isEmpty() ? call : call.withValue(TRACE, trace);
      }
    };
  }

  @Override
  public <Q, R> ClientCall<Q, R> interceptCall(
      MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
    Metadata trace = TRACE.get();
    return trace == null
        ? next.newCall(method, options)
        : MetadataUtils.newAttachHeadersInterceptor(trace).interceptCall(method, options, next);
  }
}
