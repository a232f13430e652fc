// The CPU's custom instructions, on VexRiscv's CFU port. docs/instructions.md lists them.
//
// function_i is {funct7, funct3}. Each command that is taken gives one result, a cycle later
// at the soonest, and an unknown one gives 0. Timing depends on function_i alone.
// Secret: a_i, b_i, result_o.
module coset_cfu #(
    parameter logic Wide = 1'b1
) (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        command_valid_i,
    output logic        command_ready_o,
    input  logic [ 9:0] function_i,
    input  logic [31:0] a_i,
    input  logic [31:0] b_i,
    output logic        result_valid_o,
    input  logic        result_ready_i,
    output logic [31:0] result_o
);
  logic is_small, is_wide, has_room, wide_ready;
  logic [31:0] small_result, wide_result;

  assign is_small = function_i[2:0] == 3'd0 && function_i[9:6] == '0;
  assign is_wide = function_i[2:0] == 3'd1 && function_i[9:8] == '0;
  assign has_room = !result_valid_o || result_ready_i;
  assign command_ready_o = has_room && (!is_wide || wide_ready);

  coset_cfu_small u_small (
      .en_i(command_valid_i && is_small),
      .field_i(function_i[5:3]),
      .a_i,
      .b_i,
      .product_o(small_result)
  );

  if (Wide) begin : g_wide
    coset_cfu_wide u_wide (
        .clk_i,
        .rst_i,
        .valid_i(command_valid_i && is_wide && has_room),
        .ready_o(wide_ready),
        .op_i(function_i[7:3]),
        .a_i,
        .b_i,
        .result_o(wide_result)
    );
  end else begin : g_no_wide
    assign wide_ready  = 1'b1;
    assign wide_result = '0;
  end

  always_ff @(posedge clk_i) begin
    if (rst_i || has_room) {result_valid_o, result_o} <= '0;
    if (!rst_i && command_valid_i && command_ready_o) begin
      result_valid_o <= 1'b1;
      result_o <= is_small ? small_result : is_wide ? wide_result : '0;
    end
  end
endmodule
