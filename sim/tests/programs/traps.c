int main(void)
{
    __asm__ volatile(".word 0");
    return 0;
}
