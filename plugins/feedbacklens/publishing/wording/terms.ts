// Words that state a finding, which the check compares as it does figures. Stored reports hold them, so
// none ever changes. All other wording may, as long as each line keeps its figures and terms in order.
export const TERMS = {
  en: {
    actions: { fix: "Fix", investigate: "Investigate", decide: "Decide", explain: "Explain" },
    directions: { new: "new", rising: "rising", falling: "falling" },
    grave: { data_loss: "Lost data", safety: "Safety", security: "Security", wrong_charge: "Wrong charges" },
    statuses: { accepted: "Accepted", rejected: "Rejected", shipped: "Shipped" },
    review: {
      corrected: "corrected",
      placed: "manual order",
      unchecked: "unchecked",
      regrouped: "regrouped",
    },
    origins: { new: "New theme" },
  },
  zh: {
    actions: { fix: "修复", investigate: "调查", decide: "评估", explain: "解答" },
    directions: { new: "新出现", rising: "上升", falling: "下降" },
    grave: {
      data_loss: "数据丢失",
      safety: "人身安全",
      security: "账号与隐私安全",
      wrong_charge: "错误扣费",
    },
    statuses: { accepted: "已采纳", rejected: "已驳回", shipped: "已上线" },
    review: { corrected: "人工修订", placed: "手动排序", unchecked: "未经核对", regrouped: "重新归类" },
    origins: { new: "新增主题" },
  },
};

export const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
