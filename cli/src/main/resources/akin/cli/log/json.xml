<?xml version="1.0" encoding="UTF-8"?>
<included>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder class="ch.qos.logback.classic.encoder.JsonEncoder">
      <withFormattedMessage>true</withFormattedMessage>
      <withMessage>false</withMessage>
      <withArguments>false</withArguments>
      <withContext>false</withContext>
      <withMDC>false</withMDC>
      <withNanoseconds>false</withNanoseconds>
      <withSequenceNumber>false</withSequenceNumber>
    </encoder>
  </appender>
</included>
