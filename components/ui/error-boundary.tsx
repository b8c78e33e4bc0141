import { Component, type ReactNode } from "react";

interface Props {
  fallback: ReactNode;
  /** Children that failed are tried again when this changes. Unlike a `key`, it leaves working ones mounted. */
  resetKey?: unknown;
  children: ReactNode;
}

export class ErrorBoundary extends Component<Props> {
  override state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  override componentDidUpdate({ resetKey }: Props) {
    if (this.state.failed && resetKey !== this.props.resetKey) this.setState({ failed: false });
  }

  override render() {
    return this.state.failed ? this.props.fallback : this.props.children;
  }
}
