<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <include resource="akin/cli/log/${akin.log.format:-text}.xml"/>

  <root level="warn">
    <appender-ref ref="stderr"/>
  </root>
  <logger name="akin.cli.serve" level="info"/>
  <!-- PDFBox reports each flaw of each file. What matters goes to the client as an error. -->
  <logger name="org.apache.fontbox" level="off"/>
  <logger name="org.apache.pdfbox" level="off"/>
  <!-- Ratis and gRPC report every few calls to a node that is down. Akin says so once. -->
  <logger name="org.apache.ratis" level="error"/>
  <logger name="io.grpc.internal.ManagedChannelImpl" level="error"/>
</configuration>
