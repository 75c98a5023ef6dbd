"""What kind of number a listing's column holds, and how a spreadsheet shows that kind."""

import re

_NAMES = {
    "count": """receipts customers together anchor_receipts missed_receipts support_count
        antecedent_count consequent_count transaction_count itemset_count rule_count count base""",
    "amount": "units quantity expected_count effective_customers switches rebuy_days score",
    "money": """revenue margin mean_basket_value missed_revenue sales_at_risk rest_of_basket
        amount""",
    "share": """confidence reverse_confidence confidence_low confidence_high confidence_a_to_b
        confidence_b_to_a improvement share discount_share penetration repeat_rate loyal_share
        alone_share attach_rate low high hit_rate usual_share""",
    "small share": "support coverage rate",
    "ratio": "lift adjusted_lift lift_low lift_high conviction odds_ratio index chi_squared",
    "p-value": "p_value corrected_p_value",
}
_KINDS = {name: kind for kind, names in _NAMES.items() for name in names.split()}

NUMBER_FORMATS = {
    "count": "#,##0",
    "amount": "#,##0.0",
    "money": "#,##0.00",
    "share": "0.0%",
    "small share": "[=0]0%;[<0.0001]0.0000%;0.00%",
    "ratio": "#,##0.00",
    "p-value": "[<0.001]0.0E+00;0.000",
    "moment": "yyyy-mm-dd hh:mm:ss",
    "day": "yyyy-mm-dd",
    "time": "hh:mm:ss",
}


def kind_of(column: str) -> str | None:
    """A comparison has its columns twice, as NAME_a and NAME_b."""
    return _KINDS.get(column) or _KINDS.get(re.sub(r"_[ab]$", "", column))
