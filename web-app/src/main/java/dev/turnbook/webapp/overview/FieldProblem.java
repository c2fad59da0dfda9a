package dev.turnbook.webapp.overview;

/** What is wrong with one field of a form, to be shown beside it. */
final class FieldProblem extends RuntimeException {

  private final String field;

  FieldProblem(String field, String message) {
    super(message, null, false, false);
    this.field = field;
  }

  String field() {
    return field;
  }
}
