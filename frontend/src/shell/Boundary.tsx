import { Component, type ReactNode } from "react";

import { Empty, Failure } from "../controls/Notice";
import { t } from "../language";

interface Props {
  /** A new value tries the children again. */
  resetKey?: string;
  children: ReactNode;
}

/** Keeps a screen's crash from blanking the window. */
export class Boundary extends Component<Props, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { failure: String(error) };
  }

  override componentDidCatch(error: unknown) {
    reportError(error);
  }

  override componentDidUpdate({ resetKey }: Props) {
    if (this.state.failure && resetKey !== this.props.resetKey) this.setState({ failure: undefined });
  }

  override render() {
    if (!this.state.failure) return this.props.children;
    return (
      <Empty title={t("This screen has failed", "此页面出错了")}>
        <p>{t("Your data is safe, and runs go on.", "数据不受影响，运行仍在继续。")}</p>
        <Failure message={this.state.failure} />
        <button className="primary" onClick={() => this.setState({ failure: undefined })}>
          {t("Try again", "重试")}
        </button>
      </Empty>
    );
  }
}
