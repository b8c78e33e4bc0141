// Words that state a finding, which the check compares as it does figures. Stored reports hold them, so
// they never change. All other wording may, as long as each line keeps its figures and terms in order.
export const TERMS = {
  en: {
    actions: { fix: "Fix", investigate: "Investigate", decide: "Decide", explain: "Explain" },
    directions: { new: "new", rising: "rising", falling: "falling" },
    grave: { data_loss: "Lost data", safety: "Safety", security: "Security", wrong_charge: "Wrong charges" },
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
  },
};

export const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
