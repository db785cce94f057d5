package akin.common.security;

import com.google.common.hash.HashCode;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.grpc.health.v1.HealthGrpc;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lets a call in only with a key whose role suffices, before any of its messages is read. */
final class KeyCheck implements ServerInterceptor {
  private static final Status MISSING =
      Status.UNAUTHENTICATED.withDescription(
          "this server needs an API key: set AKIN_KEY or give --key-file, or send the header \"authorization: Bearer KEY\"");
  private static final Status UNKNOWN =
      Status.UNAUTHENTICATED.withDescription("this server does not know that API key");
  private static final Status BROKEN =
      Status.UNAVAILABLE.withDescription(
          "this server cannot read its keys file, and admits nobody; its log has the cause");

  /** Null while the file is broken: the edit that broke it may have been meant to revoke a key. */
  private volatile @Nullable Map<HashCode, KeysFile.Holder> holders;

  KeyCheck(OptionFile file, Watcher watcher) throws IOException {
    watcher.watch(
        List.of(file),
        () -> {
          try {
            holders = KeysFile.read(file);
          } catch (IOException e) {
            holders = null;
            throw e;
          }
        },
        "Refusing all keys");
  }

  @Override
  public <Q, R> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
    MethodDescriptor<Q, R> method = call.getMethodDescriptor();
    if (HealthGrpc.SERVICE_NAME.equals(method.getServiceName())) {
      return next.startCall(call, headers);
    }
    HashCode hash = ApiKey.sentIn(headers).map(ApiKey::hash).orElse(null);
    Status verdict = judge(hash, method);
    if (!verdict.isOk()) {
      call.close(verdict, new Metadata());
      return new ServerCall.Listener<>() {};
    }
    return method.getType().clientSendsOneMessage()
        ? next.startCall(call, headers)
        : new RevocableCall<>(call, () -> judge(hash, method)).start(next, headers);
  }

  private Status judge(@Nullable HashCode hash, MethodDescriptor<?, ?> method) {
    Map<HashCode, KeysFile.Holder> known = holders;
    if (hash == null) {
      return MISSING;
    }
    if (known == null) {
      return BROKEN;
    }
    KeysFile.Holder holder = known.get(hash);
    if (holder == null) {
      return UNKNOWN;
    }
    Role needed = Role.neededFor(method);
    return holder.role().includes(needed)
        ? Status.OK
        : Status.PERMISSION_DENIED.withDescription(
            "the key of \"%s\" has the role %s, but %s needs %s"
                .formatted(holder.name(), holder.role(), method.getBareMethodName(), needed));
  }
}
