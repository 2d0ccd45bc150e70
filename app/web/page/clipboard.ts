/** The system's clipboard, as far as the browser allows. Where it does not, copies still paste within the page. */
export class Clipboard {
  /** What was last copied or pasted. */
  text = "";
  private isFresh = false;

  /** Takes the text of a paste event, which spares the next read() a question to the user. */
  pasted(text: string): void {
    this.text = text;
    this.isFresh = true;
  }

  async read(): Promise<string> {
    if (!this.isFresh && navigator.clipboard?.readText)
      this.text = await navigator.clipboard.readText().catch(() => this.text);
    this.isFresh = false;
    return this.text;
  }

  /** Returns whether the system took it. */
  async write(text: string): Promise<boolean> {
    this.text = text;
    this.isFresh = false;
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      // Iframes and sites without HTTPS have only the older way.
      const fill = (event: ClipboardEvent): void => {
        event.clipboardData?.setData("text/plain", text);
        event.preventDefault();
      };
      document.addEventListener("copy", fill);
      const copied = document.execCommand("copy");
      document.removeEventListener("copy", fill);
      return copied;
    }
  }
}
