package dev.turnbook.quality.signals;

import dev.turnbook.query.signals.CallPrint;
import dev.turnbook.query.signals.Exchange;

/** What two calls share when the second told the agent nothing new. */
record CallKey(String name, CallPrint print, boolean failed) {
  /** Errors often differ only by a time or an id, so the result of a failure plays no part. */
  static CallKey of(Exchange.Call call) {
    CallPrint print = call.print();
    return new CallKey(
        call.name(),
        call.failed() ? new CallPrint(print.arguments(), (short) 0) : print,
        call.failed());
  }

  /** Calls whose arguments were not recorded cannot be compared. */
  boolean isComparable() {
    return print.arguments() != 0;
  }
}
