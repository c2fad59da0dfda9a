package dev.turnbook.query.signals;

import java.util.regex.Pattern;

/**
 * Tells whether a word with a digit is used as an id or a code. Most are amounts, dates, measures
 * or the names of products, which an agent may work out or know by itself.
 */
final class CodeSense {
  private static final int MIN_LENGTH = 5;
  private static final int CONTEXT = 48;

  private static final Pattern SOMETHING_ELSE =
      Pattern.compile(
          String.join(
              "|",
              "\\d{1,4}-\\d\\d?-\\d\\d(\\d\\d)?(T.*)?", // 2026-05-15
              "(19|20)\\d\\d[01]\\d[0-3]\\d(T?\\d{4,6}Z?)?", // 20260515
              "(?i:\\d{0,4}-?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*-?[\\d-]*)",
              "\\d{1,4}-\\d{1,4}|\\d+x\\d+", // 100-200, 1920x1080
              "[\\d-]+([a-z_-]+|[KMGT]i?B|[AP]M|[kMG]?Hz|mAh)", // 24-hour, 512GB
              "(?i:(iso|iec|rfc|cve|ieee|usd|eur|gbp|inr|jpy)-?[\\d-]+)", // standards, amounts
              "(?i:.*xxx.*)")); // masked, or a form to fill in
  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}");
  private static final Pattern INTRODUCES_CODE =
      Pattern.compile(
          "(?i)\\b(id|number|no\\.|code|reference|ref|order|booking|reservation|ticket|case|parcel"
              + "|invoice|tracking|confirmation|voucher|coupon|account|flight)"
              + "( is| was| will be)?[\\s:#*`\"'(]*$");
  private static final Pattern INTRODUCES_EXAMPLE =
      Pattern.compile(
          "(?i)\\b(e\\.g|example|for instance|such as|(looks?|something) like|format)\\b");
  private static final Pattern NAMES_ID =
      Pattern.compile("(?i)(ids?|numbers?|_no|codes?|ref|reference|sku|order)$");
  private static final Pattern NAMES_OWN_CHOICE =
      Pattern.compile(
          "(?i)idempot|nonce|request_?id|correlation|trace|seed|password|amount|price|total|time"
              + "|date|limit|model|version|colou?r|name|title|query|zip|postal|post_?code");

  private CodeSense() {}

  /** For a word of something that the assistant said, outside blocks of code. */
  static boolean isCodeInWords(String text, int start, int end) {
    String word = text.substring(start, end);
    if (!mayBeCode(word) || isPartOfMore(text, start, end)) {
      return false;
    }
    String before = text.substring(Math.max(0, start - CONTEXT), start);
    return (isCodeByItsForm(word) || INTRODUCES_CODE.matcher(before).find())
        && !INTRODUCES_EXAMPLE.matcher(before).find();
  }

  /** For a word that is the whole value of a tool's argument. */
  static boolean isCodeInArgument(String name, String word) {
    return mayBeCode(word)
        && (isCodeByItsForm(word) || NAMES_ID.matcher(name).find())
        && !NAMES_OWN_CHOICE.matcher(name).find()
        && !UUID.matcher(word).matches();
  }

  private static boolean mayBeCode(String word) {
    return word.length() >= MIN_LENGTH && !SOMETHING_ELSE.matcher(word).matches();
  }

  /** Few products have five digits in their names, and no amount has letters or hyphens. */
  private static boolean isCodeByItsForm(String word) {
    long digits = word.chars().filter(Character::isDigit).count();
    boolean hasLetters = word.chars().anyMatch(Character::isLetter);
    return hasLetters ? digits >= 5 : digits >= 10 && digits < word.length();
  }

  /** As in an address, a file's name, a decimal number or a masked card. */
  private static boolean isPartOfMore(String text, int start, int end) {
    boolean masked = text.startsWith("***", start - 3) || text.startsWith("•", start - 1);
    return masked
        || (start > 0 && "/\\.=@$€£%".indexOf(text.charAt(start - 1)) >= 0)
        || (end + 1 < text.length()
            && "/.@,".indexOf(text.charAt(end)) >= 0
            && Character.isLetterOrDigit(text.charAt(end + 1)));
  }
}
