<?xml version="1.0" encoding="UTF-8"?>
<included>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%date{yyyy-MM-dd'T'HH:mm:ssXXX} %level %logger{0} - %message%n</pattern>
    </encoder>
  </appender>
</included>
