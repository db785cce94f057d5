package akin.cli;

import akin.common.Channels;
import com.google.common.net.HostAndPort;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Empty;
import io.grpc.CallOptions;
import io.grpc.ChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.protobuf.ProtoUtils;
import io.grpc.reflection.v1.ServerReflectionGrpc;
import io.grpc.reflection.v1.ServerReflectionRequest;
import io.grpc.reflection.v1.ServerReflectionResponse;
import io.grpc.stub.ClientCalls;
import java.util.ArrayList;
import java.util.List;

/** A connection that finds the methods of a server, and tries them with empty requests. */
final class Probe implements AutoCloseable {
  final ManagedChannel channel;

  Probe(HostAndPort address, ChannelCredentials credentials) {
    channel = Channels.to(address, credentials);
  }

  /** Tries a method over a new connection. */
  static Status.Code once(HostAndPort address, ChannelCredentials credentials, String method)
      throws InterruptedException {
    try (Probe probe = new Probe(address, credentials)) {
      return probe.call(method).getCode();
    }
  }

  /** Returns the failure of a call, or OK once it answers. */
  Status call(String method) throws InterruptedException {
    var empty = ProtoUtils.marshaller(Empty.getDefaultInstance());
    var call =
        ClientCalls.blockingBidiStreamingCall(
            channel,
            MethodDescriptor.newBuilder(empty, empty)
                .setType(MethodDescriptor.MethodType.BIDI_STREAMING)
                .setFullMethodName(method)
                .build(),
            CallOptions.DEFAULT);
    try {
      call.write(Empty.getDefaultInstance());
      call.halfClose();
      call.read();
      return Status.OK;
    } catch (StatusException e) {
      return e.getStatus();
    } finally {
      call.cancel("enough", null);
    }
  }

  /** Returns the full name of every method that the server's reflection knows. */
  List<String> methods() throws Exception {
    List<String> methods = new ArrayList<>();
    for (var listed :
        reflect(ServerReflectionRequest.newBuilder().setListServices(""))
            .getListServicesResponse()
            .getServiceList()) {
      String name = listed.getName();
      FileDescriptorProto file =
          FileDescriptorProto.parseFrom(
              reflect(ServerReflectionRequest.newBuilder().setFileContainingSymbol(name))
                  .getFileDescriptorResponse()
                  .getFileDescriptorProto(0));
      file.getServiceList().stream()
          .filter(service -> name.endsWith("." + service.getName()))
          .flatMap(service -> service.getMethodList().stream())
          .forEach(method -> methods.add(name + "/" + method.getName()));
    }
    return methods;
  }

  private ServerReflectionResponse reflect(ServerReflectionRequest.Builder request)
      throws StatusException, InterruptedException {
    var call = ServerReflectionGrpc.newBlockingV2Stub(channel).serverReflectionInfo();
    call.write(request.build());
    call.halfClose();
    return call.read();
  }

  @Override
  public void close() {
    channel.shutdownNow();
  }
}
