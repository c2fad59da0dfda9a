package dev.turnbook.shared.identity;

/**
 * An answer, or an item of one, that shows conversations or tests and tells the access log which.
 */
public interface Disclosing {

  void disclose(Disclosure disclosure);
}
